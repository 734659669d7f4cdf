import os

os.chdir("/tmp")
for _ in range(3000):
    os.mkdir("deeper")
    os.chdir("deeper")
os.chmod("/tmp/deeper", 0)
print(3)
