// Each round tries many bumps of one line, and crosses it with every child that was faster.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"sort"
)

const (
	widest = 5  // gates in a bump
	donors = 38 // the most children that give their gates to the next line; 1 is no crossover
)

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

var in = bufio.NewReader(os.Stdin)

// lapTimes spends one round. Printing to os.Stdout is unbuffered, so there is nothing to flush.
func lapTimes(lines [][]byte) []float64 {
	fmt.Printf("%s\n", bytes.Join(lines, []byte(" ")))
	times := make([]float64, len(lines))
	for i := range times {
		fmt.Fscan(in, &times[i])
	}
	return times
}

func onRoad(letter int) byte {
	if letter < 'a' {
		return 'a'
	} else if letter > 'u' {
		return 'u'
	}
	return byte(letter)
}

// A move takes `width` neighbouring gates to one side by 1, 2, …, 2, 1 letters.
type move struct{ first, width, side int }

type child struct {
	move
	line []byte
	time float64
}

func (m move) child(parent []byte) child {
	line := append([]byte(nil), parent...)
	for k := 0; k < m.width; k++ {
		gate, height := (m.first+k)%len(line), k+1
		if m.width-k < height {
			height = m.width - k
		}
		line[gate] = onRoad(int(parent[gate]) + m.side*height)
	}
	return child{move: m, line: line}
}

// cross gives the line the children's moved gates, and returns the moves that it took. Of two that
// overlap, the earlier wins.
func cross(line []byte, children []child) (taken []move) {
	given := make([]bool, len(line))
	for _, one := range children {
		free := true
		for k := 0; k < one.width; k++ {
			free = free && !given[(one.first+k)%len(line)]
		}
		if !free {
			continue
		}
		for k := 0; k < one.width; k++ {
			gate := (one.first + k) % len(line)
			line[gate], given[gate] = one.line[gate], true
		}
		taken = append(taken, one.move)
	}
	return taken
}

func main() {
	var G, rounds, cars int
	var rng splitMix
	fmt.Fscan(in, &G, &rounds, &cars, &rng)
	line := bytes.Repeat([]byte{'k'}, G)
	var helped []move
	for round := 0; round < rounds; round++ {
		// The first car drives the line itself, which has not been timed since the crossover.
		lines, children := [][]byte{line}, []child{}
		for len(lines) < cars {
			var m move
			if len(helped) > 0 { // a move that helped is tried again
				m, helped = helped[0], helped[1:]
			} else {
				m = move{rng.below(G), 1 + rng.below(widest), 2*rng.below(2) - 1}
			}
			if one := m.child(line); !bytes.Equal(one.line, line) {
				lines, children = append(lines, one.line), append(children, one)
			}
		}
		times := lapTimes(lines)
		var faster []child
		for i, one := range children {
			if one.time = times[i+1]; one.time < times[0] {
				faster = append(faster, one)
			}
		}
		sort.SliceStable(faster, func(a, b int) bool { return faster[a].time < faster[b].time })
		if len(faster) > donors {
			faster = faster[:donors]
		}
		helped = cross(line, faster)
	}
}
