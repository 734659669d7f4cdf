import time

time.sleep(0.2)
print(3)
