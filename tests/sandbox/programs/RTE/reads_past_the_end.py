# says: EOFError
input()
input()
