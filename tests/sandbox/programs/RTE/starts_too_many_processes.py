# says: BlockingIOError
import os

for _ in range(300):
    os.posix_spawn("/bin/sleep", ["sleep", "60"], {})
