//go:build !amd64 && !arm64

package sandbox

import "errors"

// auditArch is 0 where there is no filter, so no code is sealed.
const auditArch = 0

func seal() error { return errors.ErrUnsupported }
