// says: no output
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(bufio.NewWriter(os.Stdout), 3)
}
