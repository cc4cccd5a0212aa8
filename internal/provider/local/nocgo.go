//go:build !cgo

package local

import (
	"errors"

	"github.com/errant/errant/internal/brain"
)

func openGraph(*folder, brain.Setup) (engine, string, error) {
	return nil, "", errors.New("this model needs ONNX Runtime, and this Errant was built without cgo; " +
		"install a C compiler and run: CGO_ENABLED=1 go install ./cmd/errant")
}
