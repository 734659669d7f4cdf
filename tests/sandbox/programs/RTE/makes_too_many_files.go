// says: no space left
package main

import (
	"fmt"
	"os"
)

func main() {
	for i := 0; i < 20000; i++ {
		if err := os.Mkdir(fmt.Sprint("/dev/shm/", i), 0o700); err != nil {
			panic(err)
		}
	}
}
