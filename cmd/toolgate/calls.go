package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

func shellCall(command string) host.Call {
	call, _ := hosts.Shorthand("bash", command) // there is one of that name
	return call
}

// callOf returns the call of a shorthand and its text, or of any tool and its arguments.
func callOf(tool string, input *fastjson.Value) (host.Call, error) {
	if input.Type() == fastjson.TypeObject {
		call := host.Call{Tool: tool, Input: input}
		return call, misnamed(call)
	}
	call, ok := hosts.Shorthand(tool, host.Text(input))
	if !ok || input.Type() != fastjson.TypeString {
		return call, cmp.Or(misnamed(host.Call{Tool: tool}),
			fmt.Errorf("%.40q needs its arguments as a JSON object; only these take a text: %s", tool, strings.ReplaceAll(hosts.Shorthands, " ", ", ")))
	}
	return call, nil
}

// misnamed refuses a tool that its host does not have, if another was surely meant. To call it ungated would be false comfort.
func misnamed(call host.Call) error {
	h := hosts.Named(call.Host)
	if h == nil {
		return fmt.Errorf("%.40q is no host; these are: %s", call.Host, strings.Join(hosts.Names(), ", "))
	}
	if right := hosts.Respell(h, call.Tool); right != "" {
		return fmt.Errorf("%s has no tool %.40q; its name for that is %q", h.Title, call.Tool, right)
	}
	return nil
}
