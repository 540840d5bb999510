// Compile only checks a shader, so it should link little.
package main

import (
	"fmt"
	"os"

	"github.com/glint/glint/shader"
)

func main() {
	_, err := shader.Compile("argument.wgsl", os.Args[1])
	fmt.Println(err)
}
