# says: processor time
import os
import time

done, working = os.pipe()
for _ in range(4):
    if not os.fork():
        while time.process_time() < 0.1:
            pass
        os._exit(0)
os.close(working)
os.read(done, 1)
print(3)
