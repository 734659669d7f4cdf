import os
import time

if os.fork():
    print(3)
else:
    os.setsid()
    time.sleep(600)
