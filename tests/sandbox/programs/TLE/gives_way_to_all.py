# says: processor time
import os

os.nice(19)
while True:
    pass
