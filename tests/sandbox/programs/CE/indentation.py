# says: IndentationError
if True:
print(3)
