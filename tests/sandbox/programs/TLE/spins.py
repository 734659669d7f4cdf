# says: processor time
while True:
    pass
