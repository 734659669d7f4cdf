# answer: 3.14
# says: comma
print("3,14")
