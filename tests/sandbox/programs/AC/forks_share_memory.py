import os
import time

data = b"x" * (24 << 20)
for _ in range(5):
    if not os.fork():
        time.sleep(0.1)
        os._exit(0)
os.wait()
print(3)
