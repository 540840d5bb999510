// Package lsp is a language server for WGSL and WESL, by version 3.17 of the
// Language Server Protocol.
//
// It keeps no index. The compiler's front end is fast enough to analyze a file and
// its imports at each change, and a whole workspace for each rename. One goroutine
// reads messages, so that it can see a cancellation, and another answers them in order.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
)

// ErrNoShutdown is the end of a session whose client did not first ask for a shutdown.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

// A phase is a part of a session's life.
type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	workspace
	conn    *conn
	phase   phase
	version string
	client  clientCapabilities

	published map[string]publishDiagnosticsParams // the last that were sent, by path
}

// Serve answers a client until it sends exit or closes in. Nothing else ends it
// but a failure to write.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{conn: newConn(in, out), version: version, published: map[string]publishDiagnosticsParams{}}
	s.documents = map[string]*document{}
	for m := range s.conn.receive(ctx) {
		if m.Method == "exit" {
			break
		}
		s.handle(m)
		if s.conn.err != nil {
			return s.conn.err
		}
	}
	if s.phase != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// A handler does what a message asks for. Its result is written as JSON.
type handler func(s *server, ctx context.Context, params json.RawMessage) (any, error)

// request makes a handler of a method with parameters of its own type.
func request[Params, Result any](method func(*server, context.Context, Params) (Result, error)) handler {
	return func(s *server, ctx context.Context, raw json.RawMessage) (any, error) {
		var params Params
		if raw != nil {
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, &responseError{codeInvalidParams, err.Error()}
			}
		}
		return method(s, ctx, params)
	}
}

// notification makes a handler of a method that changes the workspace, after
// which diagnostics are due.
func notification[Params any](method func(*server, Params) error) handler {
	return request(func(s *server, _ context.Context, params Params) (struct{}, error) {
		err := method(s, params)
		s.publish()
		return struct{}{}, err
	})
}

var requests = map[string]handler{
	"initialize":                     request((*server).initialize),
	"shutdown":                       request((*server).shutdown),
	"textDocument/codeAction":        request((*server).codeActions),
	"textDocument/completion":        request((*server).complete),
	"textDocument/definition":        request((*server).definition),
	"textDocument/documentHighlight": request((*server).highlights),
	"textDocument/documentSymbol":    request((*server).documentSymbols),
	"textDocument/formatting":        request((*server).format),
	"textDocument/hover":             request((*server).hover),
	"textDocument/inlayHint":         request((*server).inlayHints),
	"textDocument/prepareRename":     request((*server).prepareRename),
	"textDocument/references":        request((*server).references),
	"textDocument/rename":            request((*server).rename),
	"textDocument/signatureHelp":     request((*server).signatureHelp),
	"workspace/symbol":               request((*server).workspaceSymbols),
}

var notifications = map[string]handler{
	"initialized":                      notification((*server).initialized),
	"textDocument/didChange":           notification((*server).didChange),
	"textDocument/didClose":            notification((*server).didClose),
	"textDocument/didOpen":             notification((*server).didOpen),
	"textDocument/didSave":             notification((*server).diskChanged),
	"workspace/didChangeConfiguration": notification((*server).didChangeConfiguration),
	"workspace/didChangeWatchedFiles":  notification((*server).diskChanged),
}

// settingsID is the id of the server's request for its settings.
const settingsID = `"settings"`

func (s *server) handle(m *message) {
	switch {
	case m.malformed != nil:
		s.conn.respond(m, nil, m.malformed)
	case m.Method != "" && m.ID != nil:
		result, err := s.answer(m)
		s.conn.respond(m, result, err)
	case s.phase != running:
		return // the protocol says to drop all else
	case string(m.ID) == settingsID:
		s.run(m, notification((*server).settingsArrived), m.Result)
	case notifications[m.Method] != nil:
		s.run(m, notifications[m.Method], m.Params)
	}
}

func (s *server) answer(m *message) (any, error) {
	isFirst := m.Method == "initialize"
	switch {
	case s.phase == starting && !isFirst:
		return nil, &responseError{codeNotInitialized, "the first request must be initialize"}
	case s.phase == shutDown:
		return nil, &responseError{codeInvalidRequest, "the server has shut down"}
	case s.phase == running && isFirst:
		return nil, &responseError{codeInvalidRequest, "the server is initialized already"}
	case requests[m.Method] == nil:
		return nil, &responseError{codeMethodNotFound, fmt.Sprintf("there is no method %.100q", m.Method)}
	case m.ctx.Err() != nil:
		return nil, m.ctx.Err()
	default:
		return s.call(m.ctx, requests[m.Method], m.Params)
	}
}

// run handles a message that has no response, so the user is shown its error.
func (s *server) run(m *message, h handler, params json.RawMessage) {
	if _, err := s.call(m.ctx, h, params); err != nil {
		s.warn(err)
	}
}

func (s *server) warn(err error) {
	s.conn.notify("window/showMessage", showMessageParams{Type: severityWarning, Message: "glint: " + err.Error()})
}

// call turns a panic into an error, since a fault of ours should not cost the user the session.
func (s *server) call(ctx context.Context, h handler, params json.RawMessage) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = &responseError{codeInternal, fmt.Sprintf("internal error: %v\n%s", fault, debug.Stack())}
		}
	}()
	return h(s, ctx, params)
}

// capabilities lists what the handlers above do. A change of 2 is incremental.
const capabilities = `{
	"positionEncoding": "utf-16",
	"textDocumentSync": {"openClose": true, "change": 2, "save": true},
	"codeActionProvider": {"codeActionKinds": ["quickfix"]},
	"completionProvider": {"triggerCharacters": [".", "@", ":"]},
	"definitionProvider": true,
	"documentFormattingProvider": true,
	"documentHighlightProvider": true,
	"documentSymbolProvider": true,
	"hoverProvider": true,
	"inlayHintProvider": true,
	"referencesProvider": true,
	"renameProvider": {"prepareProvider": true},
	"signatureHelpProvider": {"triggerCharacters": ["(", ","]},
	"workspaceSymbolProvider": true
}`

func (s *server) initialize(_ context.Context, p initializeParams) (initializeResult, error) {
	s.phase = running
	s.client = p.Capabilities
	if len(p.WorkspaceFolders) == 0 {
		p.WorkspaceFolders = []resource{{p.RootURI}}
	}
	for _, folder := range p.WorkspaceFolders {
		if path, ok := pathOf(folder.URI); ok {
			s.folders = append(s.folders, path)
		}
	}
	if err := s.configure(p.InitializationOptions); err != nil {
		s.warn(err)
	}
	return initializeResult{Capabilities: json.RawMessage(capabilities), ServerInfo: serverInfo{"glint", s.version}}, nil
}

// watchFiles asks the client to tell of changes on disk.
const watchFiles = `{"registrations": [{
	"id": "files",
	"method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.{wgsl,wesl}"}, {"globPattern": "**/wesl.toml"}]}
}]}`

func (s *server) initialized(struct{}) error {
	if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		s.conn.ask(`"watch"`, "client/registerCapability", watchFiles)
	}
	s.askForSettings()
	return nil
}

func (s *server) askForSettings() {
	if s.client.Workspace.Configuration {
		s.conn.ask(settingsID, "workspace/configuration", `{"items": [{"section": "glint"}]}`)
	}
}

func (s *server) settingsArrived(sections []json.RawMessage) error {
	if len(sections) == 0 {
		return nil
	}
	return s.configure(sections[0])
}

func (s *server) didChangeConfiguration(p didChangeConfigurationParams) error {
	// Some clients send the settings, and others only say that they have changed.
	if isAbsent(p.Settings) {
		s.askForSettings()
	}
	return s.configure(p.Settings)
}

func (s *server) shutdown(context.Context, struct{}) (*struct{}, error) {
	s.phase = shutDown
	return nil, nil
}
