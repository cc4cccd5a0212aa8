//go:build cgo

package local

import (
	"os"
	"strings"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/errant/errant/internal/brain"
)

// startRuntime loads ONNX Runtime, once for the process. The caller holds the lock of loaded.
func startRuntime(setup brain.Setup) error {
	if ort.IsInitialized() {
		return nil
	}
	// Microsoft's builds write a device id and report on their use unless this is set before they start.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	return findLibrary(setup, func(path string) error {
		ort.SetSharedLibraryPath(path)
		err := ort.InitializeEnvironment(ort.WithLogLevelFatal())
		if err == nil {
			return ort.DisableTelemetry()
		} else if strings.Contains(err.Error(), "Error setting ORT API base") {
			return errTooOld
		}
		return err
	})
}
