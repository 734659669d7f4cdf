// Works until a budget is spent, by the clock that is named, and prints the processor time.
package main

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"time"
)

var garbage []byte

func used() float64 {
	var usage syscall.Rusage
	syscall.Getrusage(0, &usage)
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

func main() {
	budget, _ := time.ParseDuration(os.Args[2] + "s")
	before, start := used(), time.Now()
	switch os.Args[1] {
	case "since":
		for time.Since(start) < budget {
			garbage = make([]byte, 100)
		}
	case "unix":
		for last, now := start.UnixNano(), int64(0); last-start.UnixNano() < int64(budget); last = now {
			if now = time.Now().UnixNano(); now < last {
				panic("the clock ran backwards")
			}
		}
	case "context":
		timed, cancel := context.WithTimeout(context.Background(), budget)
		defer cancel()
		for timed.Err() == nil {
		}
	case "sleeps":
		time.Sleep(budget / 2)
		ticker := time.NewTicker(budget / 20)
		for i := 0; i < 10; i++ {
			<-ticker.C
		}
		fmt.Println(float64(time.Since(start)) / float64(budget))
		return
	}
	fmt.Println((used() - before) / float64(budget))
}
