# says: syntax.py
print(3
