import errno
import os

os.chdir("/tmp")
try:
    for _ in range(3000):
        os.mkdir("deeper")
        os.chdir("deeper")
except OSError as error:  # AppArmor stops it at twice the longest path
    assert error.errno == errno.ENAMETOOLONG
os.chmod("/tmp/deeper", 0)
print(3)
