print(len(bytearray(1 << 44)))
