import os
import time

for _ in range(5):
    if not os.fork():
        data = b"x" * (25 << 20)
        break
time.sleep(600)
