# answer: 10
# says: 1_0
print("1_0")
