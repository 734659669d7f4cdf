# says: output.txt
open("output.txt", "w")
