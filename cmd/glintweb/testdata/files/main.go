// Files uses the folder that it is started in, and exits with the status 3.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

func main() {
	data, err := os.ReadFile(os.Args[1])
	fmt.Println(string(data), err)
	fmt.Println(os.MkdirAll("a/b", 0o777), os.WriteFile("a/b/new", data, 0o666), os.Rename("a/b/new", "copy"), os.RemoveAll("a"))
	_, err = os.Stat("a")
	fmt.Fprintln(os.Stderr, errors.Is(err, fs.ErrNotExist), os.Getenv("GLINT_WORD"))
	os.Exit(3)
}
