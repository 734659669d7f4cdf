import tempfile

with tempfile.TemporaryFile("w+") as file:
    file.write("3")
    file.seek(0)
    print(file.read())
