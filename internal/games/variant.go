package games

// VariantError is what a Kind's Check returns for a variant that the game does not have.
type VariantError struct {
	// Flags are those that Err names, without their dashes. The first is at fault.
	Flags []string
	Err   error
}

func (e *VariantError) Error() string { return e.Err.Error() }
func (e *VariantError) Unwrap() error { return e.Err }
