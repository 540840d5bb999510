//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// A node is a process that runs a peer from npm, by tint.mjs or wesl.mjs.
type node struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *json.Decoder
}

func startNode(dir, script string) (*node, error) {
	cmd := exec.Command("node", "--input-type=module", "--eval", script)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	in, err1 := cmd.StdinPipe()
	out, err2 := cmd.StdoutPipe()
	if err := cmp.Or(err1, err2, cmd.Start()); err != nil {
		return nil, fmt.Errorf("starting node in %s: %w", dir, err)
	}
	return &node{cmd, in, json.NewDecoder(out)}, nil
}

// time returns the CPU time that the peer takes to process a source so many times.
func (n *node) time(source string, count int) (took time.Duration, err error) {
	request := map[string]any{"source": source, "count": count}
	if err := cmp.Or(json.NewEncoder(n.in).Encode(request), n.out.Decode(&took)); err != nil {
		return 0, fmt.Errorf("talking to node: %w", err)
	}
	if took < 0 {
		return 0, errors.New("the peer refuses it")
	}
	return took, nil
}

func (n *node) stop() {
	n.in.Close()
	_ = n.cmd.Wait() // Its answers are in.
}
