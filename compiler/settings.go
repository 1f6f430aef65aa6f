package compiler

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// Where the files of one layer disagree on a setting, the safer value wins.

func (r *reader) trustedOnly(m member, read func(member)) {
	if r.origin == bundle.Untrusted {
		r.report(discard(r.at(m.key), quote(m.name)+" is discarded: it could loosen the global policy", trustHint))
		return
	}
	read(m)
}

func (r *reader) globalOnly(m member, read func(member)) {
	if r.origin != bundle.Global {
		r.report(discard(r.at(m.key), quote(m.name)+" is ignored in a project's file", "only the global file can set it"))
		return
	}
	read(m)
}

func (r *reader) trustedProjects(m member) {
	items, _ := elements(m.value)
	for _, item := range items {
		if glob := jsonc.Text(item); strings.HasPrefix(glob, "/") || strings.HasPrefix(glob, "~/") {
			r.TrustedProjects = append(r.TrustedProjects, glob)
		} else {
			r.report(discard(r.at(item), "this entry of trustedProjects is ignored", "write a path or glob that starts with / or ~/"))
		}
	}
}

func (r *reader) workspace(m member) {
	items, _ := elements(m.value)
	for _, item := range items {
		dir := strings.TrimSpace(jsonc.Text(item))
		isRelative := dir != "" && !strings.ContainsAny(dir[:1], "/~$")
		if strings.HasPrefix(dir, "/") || strings.HasPrefix(dir, "~/") || isRelative && r.origin == bundle.Trusted {
			r.Workspace = append(r.Workspace, dir)
		} else {
			r.report(discard(r.at(item), "this entry of workspace is ignored", "write a folder that starts with / or ~/"))
		}
	}
}

func (r *reader) log(m member) {
	if !isBool(m.value) {
		r.report(warning(r.at(m.value), `"log" is ignored`, "it must be true or false"))
	}
	r.NoLog = r.NoLog || m.value.Value.Kind() == 'f'
}

func (r *reader) replaceHostPrompts(m member) {
	if !isBool(m.value) {
		r.report(discard(r.at(m.value), quote(m.name)+" is ignored", "it must be true or false, without quotes"))
	}
	r.ReplaceHostPrompts = r.ReplaceHostPrompts || m.value.Value.Kind() == 't'
	r.keepsHostPrompts = r.keepsHostPrompts || m.value.Value.Kind() == 'f'
}

// sandbox fails the file on a value that it does not know, since the user would take their commands for confined.
func (r *reader) sandbox(m member) {
	switch {
	case m.value.Value.Kind() == 't':
		r.Sandbox = max(r.Sandbox, bundle.SandboxOn)
	case bundle.Fold(jsonc.Text(m.value)) == bundle.SandboxRequired.String():
		r.Sandbox = bundle.SandboxRequired
	case !isBool(m.value):
		r.report(fault(r.at(m.value), "this is not a value of "+quote(m.name), `use true or false, without quotes, or "required"`))
	}
}

var undoKeys = []string{"days", "max_mib", "call_mib", "call_files"}

func (r *reader) undo(m member) {
	if !isBool(m.value) && !isObject(m.value) {
		r.report(discard(r.at(m.value), `"undo" is ignored`, `it must be true, false or an object, such as {"days": 30}`))
	}
	r.Undo.Off = r.Undo.Off || m.value.Value.Kind() == 'f'
	for _, m := range members(m.value) {
		value := m.value.Clone()
		value.Minimize()
		n, err := strconv.ParseInt(value.String(), 10, 32)
		switch {
		case !slices.ContainsFunc(undoKeys, func(key string) bool { return bundle.Fold(key) == m.folded }):
			r.report(discard(r.at(m.key), "unknown key "+quote(m.name), suggest(m.name, undoKeys)))
		case err != nil || n < 1:
			r.report(discard(r.at(m.value), quote(m.name)+" is ignored", "it must be a whole number above 0, without quotes"))
		case m.folded == "days":
			r.Undo.Days = max(r.Undo.Days, int(n))
		case m.folded == "maxmib":
			r.Undo.Size = max(r.Undo.Size, n<<20)
		case m.folded == "callmib":
			r.Undo.CallSize = max(r.Undo.CallSize, n<<20)
		case m.folded == "callfiles":
			r.Undo.CallFiles = max(r.Undo.CallFiles, int(n))
		}
	}
}

// settingsOver returns the settings in force once the layer's own are put over earlier ones.
func (l *layer) settingsOver(under bundle.Settings) bundle.Settings {
	return bundle.Settings{
		NoLog:              under.NoLog || l.NoLog,
		ReplaceHostPrompts: (under.ReplaceHostPrompts || l.ReplaceHostPrompts) && !l.keepsHostPrompts,
		ReadOnly:           under.ReadOnly || l.ReadOnly,
		Sandbox:            max(under.Sandbox, l.Sandbox),
		Undo: bundle.Undo{
			Off:       under.Undo.Off || l.Undo.Off,
			Days:      cmp.Or(l.Undo.Days, under.Undo.Days, bundle.DefaultUndo.Days),
			Size:      cmp.Or(l.Undo.Size, under.Undo.Size, bundle.DefaultUndo.Size),
			CallSize:  cmp.Or(l.Undo.CallSize, under.Undo.CallSize, bundle.DefaultUndo.CallSize),
			CallFiles: cmp.Or(l.Undo.CallFiles, under.Undo.CallFiles, bundle.DefaultUndo.CallFiles),
		},
	}
}
