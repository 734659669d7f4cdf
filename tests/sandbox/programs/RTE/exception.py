# says: File "exception.py", line 2
print(1 / 0)
