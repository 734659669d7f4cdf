# says: RecursionError
def again():
    again()


again()
