package main

import "fmt"

func main() {
	ones := make(chan int)
	for i := 0; i < 3000; i++ {
		go func() { ones <- 1 }()
	}
	total := 0
	for i := 0; i < 3000; i++ {
		total += <-ones
	}
	fmt.Println(total / 1000)
}
