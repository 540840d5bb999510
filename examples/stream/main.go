// Stream runs a file of any size through a kernel, which applies ROT13, in a fixed
// amount of memory. While the GPU works on one chunk, the next is read and uploaded,
// and the one before is read back and written.
//
//	go run ./examples/stream [-chunk BYTES] [-transfer-queue] FILE > OUT
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed rot13.wgsl
var source string

func main() {
	chunkSize := flag.Int("chunk", 4<<20, "the `bytes` in each of the three chunks, a multiple of 4")
	transferQueue := flag.Bool("transfer-queue", false, "copy on a queue of its own, if the GPU has one")
	flag.Parse()
	if flag.NArg() != 1 || *chunkSize <= 0 || *chunkSize%4 != 0 {
		flag.Usage()
		os.Exit(2)
	}
	in, err := os.Open(flag.Arg(0))
	check(err)
	defer in.Close()

	dev, err := runtime.Open(runtime.Options{TransferQueue: *transferQueue})
	check(err)
	defer dev.Close()
	module, err := shader.Compile("rot13.wgsl", source)
	check(err)
	kernel, err := pipeline.NewCompute(dev, module, pipeline.ComputeOptions{})
	check(err)
	check(stream(context.Background(), kernel, os.Stdout, in, *chunkSize))
}

// A chunk is a part of the file that is on the device.
type chunk struct {
	job    *pipeline.Job
	memory []byte // where Wait puts the result
	length int    // of the part of memory that came from the file
}

// stream keeps three chunks under way: one going up, one in the kernel, and one coming back.
func stream(ctx context.Context, kernel *pipeline.Compute, out io.Writer, in io.Reader, chunkSize int) error {
	const depth = 3
	var started []chunk // oldest first
	for {
		var memory []byte
		if len(started) < depth {
			memory = make([]byte, chunkSize)
		} else {
			if err := finish(ctx, out, started[0]); err != nil {
				return err
			}
			memory = started[0].memory
			started = started[1:]
		}

		length, err := io.ReadFull(in, memory)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) { // The last chunk may be short.
			return err
		}
		words := (length + 3) / 4
		job, err := kernel.Start(ctx, pipeline.Threads(words), pipeline.Bindings{"text": memory[:4*words]})
		if err != nil {
			return err
		}
		started = append(started, chunk{job, memory, length})
	}
	for _, c := range started {
		if err := finish(ctx, out, c); err != nil {
			return err
		}
	}
	return nil
}

// finish waits for one chunk, and writes it.
func finish(ctx context.Context, out io.Writer, c chunk) error {
	if err := c.job.Wait(ctx); err != nil {
		return err
	}
	_, err := out.Write(c.memory[:c.length])
	return err
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
