// The fair clock, which all of the runtime's timers and package time then follow.
// sandbox/support/fair_clock.c explains the method.

package runtime

import (
	atomic "internal/runtime/atomic"
	syscall "internal/runtime/syscall"
	"unsafe"
)

const (
	fairDescriptor = 255
	fairWindow     = 500 * 1000 // nanoseconds
	fairMostAhead  = 15 * 1000 * 1000
	processCPUTime = 2 // CLOCK_PROCESS_CPUTIME_ID
	threadUsage    = 1 // RUSAGE_THREAD
)

var fair struct {
	base   uint64 // the clock, less this process's processor time
	behind uint64 // the real clock less this one, which holds until the real clock reads `until`
	until  uint64
	waits  uint64 // which thread last measured, and how often it had gone to sleep by then
	last   uint64 // the latest reading
}

//go:nosplit
func fairNanotime() int64 {
	until, behind := atomic.Load64(&fair.until), atomic.Load64(&fair.behind)
	now := uint64(nanotime1())
	reading := now - behind
	if now >= until {
		reading = fairMeasure(now)
	}
	for {
		last := atomic.Load64(&fair.last)
		if reading <= last {
			reading = last + 1
		}
		if atomic.Cas64(&fair.last, last, reading) {
			return int64(reading)
		}
	}
}

//go:nosplit
func fairMeasure(now uint64) uint64 {
	pread, clockGettime, getrusage := uintptr(17), uintptr(228), uintptr(98)
	if GOARCH == "arm64" {
		pread, clockGettime, getrusage = 67, 113, 165
	}
	var words [18]uint64 // receives each system call's result in turn, to spare the stack
	result := uintptr(noescape(unsafe.Pointer(&words)))
	if size, _, _ := syscall.Syscall6(pread, fairDescriptor, result, 16, 0, 0, 0); size != 16 {
		return now
	}
	lost, reached := words[0], words[1]
	syscall.Syscall6(clockGettime, processCPUTime, result, 0, 0, 0, 0)
	used := words[0]*1e9 + words[1]

	// The runtime's own threads nap all the time, which says nothing about the program.
	gp := getg()
	runsProgram := gp != nil && gp.m != nil && gp.m.p != 0
	if runsProgram {
		syscall.Syscall6(getrusage, threadUsage, result, 0, 0, 0, 0)
		waits := gp.m.procid<<32 + words[16]
		if atomic.Xchg64(&fair.waits, waits) != waits {
			if reached += fairMostAhead; now-lost < reached {
				reached = now - lost
			}
		}
	}
	base := atomic.Load64(&fair.base)
	if reached > base+used {
		atomic.Cas64(&fair.base, base, reached-used)
		base = reached - used
	}
	if runsProgram {
		atomic.Store64(&fair.behind, now-base-used)
		atomic.Store64(&fair.until, now+fairWindow)
	}
	return base + used
}
