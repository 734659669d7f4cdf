import os

os.symlink("/box/work", "/tmp/build")
os.symlink("/", "/dev/shm/root")
os.mkfifo(b"/tmp/\xff")
print(3)
