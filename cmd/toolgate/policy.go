package main

import (
	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/store"
)

// policyFlags name what stands in for the global policy.
type policyFlags struct{ policy, bundle string }

func (f *policyFlags) addPolicy(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.policy, "policy", "", "use `FILE` as the global policy")
}

func (f *policyFlags) addBoth(cmd *cobra.Command) {
	f.addPolicy(cmd)
	cmd.Flags().StringVar(&f.bundle, "bundle", "", "use the compiled bundle `FILE` as the global policy")
}

func (f *policyFlags) loader() (l *loader.Loader, err error) {
	if f.policy != "" && f.bundle != "" {
		return nil, usage("give --policy or --bundle, not both")
	}
	l = loader.New()
	l.Policy = f.policy
	if f.bundle != "" {
		l.Bundle, err = store.ReadBundle(f.bundle)
	}
	return l, err
}

// session returns the gates of the working directory.
func (f *policyFlags) session() (*loader.Loader, *loader.Session, error) {
	l, err := f.loader()
	if err != nil {
		return nil, nil, err
	}
	s, err := l.Session("")
	printNotices(l)
	return l, s, err
}

func countRules(b *bundle.Bundle) (n int) {
	for _, tool := range b.Tools {
		for range tool.Rules {
			n++
		}
	}
	return n
}
