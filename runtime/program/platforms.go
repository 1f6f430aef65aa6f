package program

var (
	containerOptions = options{{
		"-e --env --env-file -v --volume --mount -p --publish -w --workdir -u --user -l --label -h --hostname -m --memory " +
			"--name --network --net --entrypoint --platform --restart --cpus --add-host --cap-add --cap-drop --device --pull --gpus --index", Text,
	}}
	inContainer = Program{Name: "run exec", Traits: Elsewhere, Operands: operands{Text | Last, Command}, Options: containerOptions}
	copyAcross  = Program{Name: "cp", Traits: Recursive, Operands: operands{Read | OrRemote | Many, Into | OrRemote}}
	compose     = options{{"-f --file -p --project-name --profile --env-file --project-directory", Text}}
)

var platforms = programs{
	{Name: "docker podman nerdctl", Options: options{{"-H --host -c --context --config -l --log-level", Text}}, Sub: programs{
		inContainer, copyAcross,
		{Name: "container", Sub: programs{inContainer, copyAcross}},
		{Name: "compose", Options: compose, Sub: programs{inContainer}},
		{Name: "save export", Options: options{{"-o --output", Write}}},
	}},
	{Name: "docker-compose podman-compose", Options: compose, Sub: programs{inContainer}},
	{Name: "kubectl oc", Traits: Shared, Options: options{{"-n --namespace --context --cluster --kubeconfig --user --as -s --server --token", Text}}, Sub: programs{
		{Name: "exec run debug", Traits: Elsewhere, Options: options{{"--", Command}}},
		{Name: "apply create replace", Options: options{{"-f --filename --from-file --from-env-file", Read | OrRemote | Sent}}},
		copyAcross,
	}},
	{Name: "helm", Traits: Shared, Options: options{{"-n --namespace --kube-context --kubeconfig", Text}}, Sub: programs{}},
	{Name: "terraform tofu terragrunt", Traits: Words, Options: options{{"-chdir", Dir}}, Sub: programs{}},
	{Name: "aws", Traits: Shared, Options: options{{"--profile --region --output --query --endpoint-url", Text}}, Sub: programs{
		{Name: "s3", Sub: programs{{Name: "cp sync mv", Traits: Recursive, Operands: operands{Read | OrRemote | Many, Into | OrRemote}, Options: options{{"--exclude --include --acl --content-type", Text}}}}},
	}},
	{Name: "gcloud az", Traits: Shared, Options: options{{"--project --account --configuration --subscription", Text}}, Sub: programs{}},
	{Name: "systemctl", Options: options{{"-H --host -M --machine", Text}}, Sub: programs{}},

	{Name: "toolgate", Sub: programs{
		{Name: "init install uninstall trust hook", Traits: Gate},
		{Name: "compile", Options: options{{"-o --out", Write}, {"--policy", Text}}},
	}},
	{Name: "omp", Options: options{{"--profile", Text}}, Sub: programs{
		{Name: "plugin", Sub: programs{{Name: "install uninstall link upgrade enable disable features config", Traits: Gate}}},
		{Name: "config", Sub: programs{{Name: "set reset", Traits: Gate}}},
	}},
}
