// says: idle
package main

import "os"

func main() {
	never, writer, _ := os.Pipe()
	never.Read(make([]byte, 1))
	writer.Close()
}
