//go:build js && !glint_cpu

package browser

import (
	_ "embed"
	"errors"
	"fmt"
	"syscall/js"
)

//go:embed driver.js
var source string

// scriptVersion is that in driver.js. It rises whenever the two halves change together,
// since a page may have a copy of its own.
const scriptVersion = 2

// A dict becomes a JavaScript object, and a list an array.
type (
	dict = map[string]any
	list = []any
)

// loadScript returns what driver.js exports.
func loadScript() (js.Value, error) {
	const name = "glintBrowserDriver"
	if js.Global().Get(name).IsUndefined() {
		err := catch(func() { js.Global().Get("Function").New(source).Invoke() })
		if err != nil {
			return js.Value{}, fmt.Errorf("the page must allow 'unsafe-eval', or load glint's driver.js itself: %w", err)
		}
	}
	script := js.Global().Get(name)
	if !script.Get("version").Equal(js.ValueOf(scriptVersion)) {
		return js.Value{}, errors.New("the page has loaded the driver.js of another version of glint")
	}
	return script, nil
}

// catch runs f, and returns what JavaScript throws in it.
func catch(f func()) (err error) {
	defer func() {
		r := recover()
		if thrown, ok := r.(js.Error); ok {
			err = errorOf(thrown.Value)
		} else if r != nil {
			panic(r)
		}
	}()
	f()
	return nil
}

func errorOf(thrown js.Value) error { return errors.New(thrown.Get("message").String()) }

// await blocks the goroutine until a promise is settled.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errorOf(args[0])
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}
