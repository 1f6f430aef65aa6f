// Package e2e holds only tests. They install toolgate in a scratch home and run
// the real omp there, offline, with the test playing both the model and the user.
//
// `make test` installs omp and runs them; without omp they are skipped.
//
//	TOOLGATE_REQUIRE_OMP  if set, a missing omp is a failure
//	TOOLGATE_BINARY       a binary to test, instead of one built from this tree
//	BUN                   the bun to use, instead of the one under .ci/
package e2e
