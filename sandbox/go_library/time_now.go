// The date moves with the fair clock, from what it was when the program started.

package time

var fairEpoch = func() int64 {
	sec, nsec, _ := now()
	return sec*1e9 + int64(nsec) - runtimeNano()
}()

func fairNow() (sec int64, nsec int32, mono int64) {
	mono = runtimeNano()
	return (fairEpoch + mono) / 1e9, int32((fairEpoch + mono) % 1e9), mono
}
