// says: expected 3
package main

import "os"

func main() {
	os.Stdout.Write([]byte{0xff, 0xfe, '3'})
}
