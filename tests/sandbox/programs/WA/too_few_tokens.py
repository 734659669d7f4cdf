# answer: 3 4
# says: too little
print(3)
