package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const (
	// maxMessage leaves room for a file at the compiler's limit, with every character escaped.
	maxMessage = 128 << 20
	// queueLength is how far the reader may look ahead for a cancellation.
	queueLength = 1024
)

// The error codes of JSON-RPC and of the protocol.
const (
	codeParse          = -32700
	codeInvalidRequest = -32600
	codeMethodNotFound = -32601
	codeInvalidParams  = -32602
	codeInternal       = -32603
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803
)

type responseError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *responseError) Error() string { return e.Message }

// A message comes from the client. A request has an ID and a Method, a
// notification only a Method, and a response only an ID.
type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  json.RawMessage

	ctx       context.Context // it ends if the client cancels the request
	malformed *responseError
}

// A conn carries JSON-RPC messages, each after a header that gives its length.
type conn struct {
	in  *bufio.Reader
	out io.Writer
	err error // of the first write that failed

	mu      sync.Mutex
	pending map[string]context.CancelFunc // for each request without a response, by id
}

func newConn(in io.Reader, out io.Writer) *conn {
	return &conn{in: bufio.NewReader(in), out: out, pending: map[string]context.CancelFunc{}}
}

// receive starts reading messages. The channel closes with the input.
func (c *conn) receive(ctx context.Context) <-chan *message {
	queue := make(chan *message, queueLength)
	go func() {
		defer close(queue)
		for {
			m, err := c.read()
			if err != nil {
				return
			}
			c.track(ctx, m)
			select {
			case queue <- m:
			case <-ctx.Done():
				return
			}
		}
	}()
	return queue
}

// track gives a message its context, or if it is a cancellation, ends that of another.
func (c *conn) track(ctx context.Context, m *message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m.ctx = ctx
	if m.Method == "$/cancelRequest" {
		var params struct{ ID json.RawMessage }
		if json.Unmarshal(m.Params, &params) == nil && c.pending[string(params.ID)] != nil {
			c.pending[string(params.ID)]()
		}
	} else if m.ID != nil && m.Method != "" {
		m.ctx, c.pending[string(m.ID)] = context.WithCancel(ctx)
	}
}

// read returns the next message, which may be malformed. The error ends the input.
func (c *conn) read() (*message, error) {
	length, err := c.readHeader()
	if err != nil {
		return nil, err
	}
	if length < 0 || length > maxMessage {
		return &message{malformed: &responseError{codeParse, fmt.Sprintf("a message needs a Content-Length of at most %d", maxMessage)}}, nil
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(c.in, body); err != nil {
		return nil, err
	}
	m := new(message)
	err = json.Unmarshal(body, m)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		m.malformed = &responseError{codeParse, err.Error()}
	} else if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		m.malformed = &responseError{codeInvalidRequest, "a message must be an object with a method, a result or an error"}
	}
	return m, nil
}

// lengthField may follow other text on its line: the rest of a message whose own
// header was wrong. So the reader finds its place again.
var lengthField = regexp.MustCompile(`(?i)content-length:\s*(\d+)$`)

// readHeader reads lines up to a blank one. It returns -1 if none gives a length.
func (c *conn) readHeader() (length int, err error) {
	length = -1
	for started := false; ; {
		line, err := c.readLine()
		if err != nil {
			return 0, err
		}
		if line == "" && started {
			return length, nil
		}
		started = started || line != ""
		if field := lengthField.FindStringSubmatch(line); field != nil {
			length, _ = strconv.Atoi(field[1]) // too many digits give the greatest int
		}
	}
}

// readLine returns the end of the next line, without the space around it.
func (c *conn) readLine() (string, error) {
	earlier := ""
	for {
		piece, err := c.in.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			return strings.TrimSpace(earlier + string(piece)), err
		}
		earlier = string(piece)
	}
}

// An outgoing message has the fields of any of the three sorts.
type outgoing struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  any             `json:"params,omitempty"`
	Result  *any            `json:"result,omitempty"` // a result of null is still written
	Error   *responseError  `json:"error,omitempty"`
}

func (c *conn) respond(to *message, result any, err error) {
	response := outgoing{ID: to.ID}
	if to.ID == nil {
		response.ID = json.RawMessage("null")
	}
	switch {
	case err == nil:
		response.Result = &result
	case errors.Is(err, context.Canceled):
		response.Error = &responseError{codeCancelled, "the request was cancelled"}
	case !errors.As(err, &response.Error):
		response.Error = &responseError{codeFailed, err.Error()}
	}
	c.forget(to)
	c.write(response)
}

func (c *conn) forget(request *message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel := c.pending[string(request.ID)]; cancel != nil {
		cancel()
		delete(c.pending, string(request.ID))
	}
}

func (c *conn) notify(method string, params any) { c.write(outgoing{Method: method, Params: params}) }

// ask sends a request. Its id and parameters are JSON.
func (c *conn) ask(id, method, params string) {
	c.write(outgoing{ID: json.RawMessage(id), Method: method, Params: json.RawMessage(params)})
}

func (c *conn) write(m outgoing) {
	if c.err != nil {
		return
	}
	m.Version = "2.0"
	body, err := json.Marshal(m)
	if err == nil {
		_, err = fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	c.err = err
}
