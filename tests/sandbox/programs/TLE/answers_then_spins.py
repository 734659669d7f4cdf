# says: processor time
print(3, flush=True)
while True:
    pass
