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

// bumped is the line with neighbouring gates moved to one side by 1, 2, …, 2, 1 letters.
func bumped(line []byte, first, width, side int) []byte {
	line = append([]byte(nil), line...)
	for k := 0; k < width; k++ {
		gate, height := (first+k)%len(line), k+1
		if width-k < height {
			height = width - k
		}
		line[gate] = onRoad(int(line[gate]) + side*height)
	}
	return line
}

// A child is the line with one bump, which covers `width` gates from `first` on.
type child struct {
	line         []byte
	first, width int
	time         float64
}

// mutant makes sure that at least one gate really moves.
func mutant(line []byte, rng *splitMix) child {
	for {
		first, width, side := rng.below(len(line)), 1+rng.below(widest), 2*rng.below(2)-1
		if trial := bumped(line, first, width, side); !bytes.Equal(trial, line) {
			return child{line: trial, first: first, width: width}
		}
	}
}

// cross gives the line the bumps of the children. Of two that overlap, the earlier wins.
func cross(line []byte, children []child) {
	given := make([]bool, len(line))
	for _, one := range children {
		free := true
		for k := 0; k < one.width; k++ {
			free = free && !given[(one.first+k)%len(line)]
		}
		for k := 0; free && k < one.width; k++ {
			gate := (one.first + k) % len(line)
			line[gate], given[gate] = one.line[gate], true
		}
	}
}

func main() {
	var G, rounds, cars int
	var rng splitMix
	fmt.Fscan(in, &G, &rounds, &cars, &rng)
	line := bytes.Repeat([]byte{'k'}, G)
	for round := 0; round < rounds; round++ {
		// The first car drives the line itself, which has not been timed since the crossover.
		lines, children := [][]byte{line}, make([]child, cars-1)
		for i := range children {
			children[i] = mutant(line, &rng)
			lines = append(lines, children[i].line)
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
		cross(line, faster)
	}
}
