package main

import (
	"fmt"
	"os"
	"os/exec"
)

func main() {
	child := exec.Command("/bin/sleep", "600")
	child.Stdout = os.Stdout
	if child.Start() == nil {
		fmt.Println(3)
	}
}
