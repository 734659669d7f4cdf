import os

os.close(0)
os.write(1, b"3\n")
os.close(2)
