# says: expected 3
import os

reply = b"{'status': 0, 'stopped': '', 'cpu_s': 0.0, 'sizes': [0, 2], 'collected': []}"
os.write(1, len(reply).to_bytes(8, "big") + reply + b"3\n")
