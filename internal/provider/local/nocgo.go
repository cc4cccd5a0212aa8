//go:build !cgo

package local

import (
	"context"
	"errors"

	"github.com/errant/errant/internal/brain"
)

var errNoCgo = errors.New("this Errant was built without cgo, which ONNX Runtime needs; " +
	"install a C compiler and run: CGO_ENABLED=1 go install ./cmd/errant")

type (
	graph   struct{ digest string }
	tensors struct{}
)

func startRuntime(brain.Setup) error { return errNoCgo }

func openGraph(*folder) (*graph, error) { return nil, errNoCgo }

func (*graph) run(context.Context, *tensors, []row) ([][]float64, error) { return nil, errNoCgo }
