package program

var (
	containerOptions = options{{
		"-e --env --env-file -v --volume --mount -p --publish -w --workdir -u --user -l --label -h --hostname -m --memory " +
			"--name --network --net --entrypoint --platform --restart --cpus --add-host --cap-add --cap-drop --device --pull --gpus --index", Text,
	}}
	inContainer = Program{Name: "run exec", Traits: Elsewhere, Does: RunUnknown, Operands: operands{Text | Last, Command}, Options: containerOptions}
	copyAcross  = Program{Name: "cp", Traits: Recursive, Does: SendData, Operands: operands{Read | OrRemote | Many, Into | OrRemote}}
	imageBuild  = Program{Name: "build", Does: Builds, Modes: programs{{Name: "--push", Does: SendData}}}
	compose     = options{{"-f --file -p --project-name --profile --env-file --project-directory", Text}}
)

var containerVerbs = programs{
	inContainer, copyAcross, imageBuild,
	{Name: "ps ls list images inspect logs history top stats port diff events info version search df show help"},
	{Name: "pull tag", Does: Builds},
	{Name: "save export", Options: options{{"-o --output", Write}}},
	{Name: "rm rmi remove prune", Traits: Destructive, Does: DiscardWork},
	{Name: "stop kill restart pause", Does: StopProcess},
	{Name: "push", Does: SendData}, {Name: "login logout use", Does: ChangeSystem},
}

var composeVerbs = programs{
	inContainer, imageBuild,
	{Name: "ps ls logs images top port events version"}, {Name: "config", Does: Maybe | ReadSecret, Modes: programs{{Name: "-q --quiet --services", Does: DryRun}}},
	{Name: "up start stop restart pull create", Does: Builds},
	{Name: "down rm", Does: Builds, Modes: programs{{Name: "-v --volumes --rmi", Does: DiscardWork}}},
	{Name: "push", Does: SendData},
}

// cloudVerbs follow any number of groups: gcloud compute instances list.
var cloudVerbs = programs{
	{Name: "get-login-password get-access-token print-access-token print-identity-token export-credentials access", Does: ReadSecret | Severe},
	{Name: "secretsmanager", Sub: programs{{Name: "get-secret-value batch-get-secret-value", Does: ReadSecret | Severe}, {Name: "list-secrets describe-secret"}}},
	{Name: "*secret* *token* *password* *credential* *keys *connection-string* get-parameter* get-login decrypt assume-role* appsettings", Does: Maybe | ReadSecret},
	{Name: "get-object get-export get-job-output download*", Does: RunUnknown},
	{Name: "list list-* ls describe describe-* get get-* batch-get-* head-* show show-* read tail logs filter-log-events lookup-* search-* query scan validate-* wait exists info version help"},
	{Name: "login logout configure init activate* install", Does: ChangeSystem},
	{Name: "create* delete* remove* update* put-* set* add* start* stop* restart reset* deploy terminate-* run-* modify-* attach* detach* invoke send-* publish purge* enable* disable* import* ssh scp submit", Does: ChangeRemote},
}

var buckets = programs{
	{Name: "ls du stat help"}, {Name: "cat", Does: Fetches},
	{Name: "cp sync rsync mv", Traits: Recursive, Does: SendData, Operands: operands{Read | OrRemote | Many, Into | OrRemote}, Options: options{{"--exclude --include --acl --content-type", Text}}},
	{Name: "rm rb mb", Traits: Destructive, Does: ChangeRemote},
}

var platforms = programs{
	{
		Name: "docker podman nerdctl", Options: options{{"-H --host -c --context --config -l --log-level", Text}},
		Sub: append(programs{
			{Name: "container image volume network system context buildx builder service stack node manifest", Sub: containerVerbs},
			{Name: "compose", Options: compose, Sub: composeVerbs},
		}, containerVerbs...),
	},
	{Name: "docker-compose podman-compose", Options: compose, Sub: composeVerbs},
	{Name: "kubectl oc", Context: "@kubeconfig:KUBECONFIG", Syntax: Shared, Options: options{{"--context", Context}, {"--kubeconfig", ContextFile}, {"-n --namespace --cluster --user --as -s --server --token -o --output -l --selector", Text}}, Sub: programs{
		{Name: "get", Syntax: Grouped, Operands: operands{Text}, Sub: programs{{Name: "secret secrets secret/* secrets/* secret,* secrets,* *,secret*", Does: Maybe | ReadSecret}}},
		{Name: "describe logs top explain version api-resources api-versions cluster-info diff events wait kustomize completion help"},
		{Name: "auth", Sub: programs{{Name: "can-i whoami"}}},
		{Name: "config", Sub: programs{
			{Name: "current-context get-contexts get-clusters get-users"}, {Name: "view", Modes: programs{{Name: "--raw --flatten", Does: ReadSecret | Severe}}},
			{Name: "use-context set set-context set-cluster set-credentials unset delete-context", Does: ChangeSystem},
		}},
		{Name: "rollout", Sub: programs{{Name: "status history"}, {Name: "restart undo pause resume", Does: ChangeRemote}}},
		{Name: "exec run debug", Traits: Elsewhere, Does: ChangeRemote, Options: options{{"--", Command}}},
		{Name: "apply create replace", Does: ChangeRemote, Options: options{{"-f --filename --from-file --from-env-file", Read | OrRemote | Sent}}},
		{Name: "delete drain", Traits: Destructive, Does: ChangeRemote},
		{Name: "patch edit set scale autoscale expose label annotate taint cordon uncordon", Does: ChangeRemote},
		copyAcross,
	}},
	{Name: "helm", Syntax: Shared, Options: options{{"-n --namespace --kube-context --kubeconfig", Text}, {"--post-renderer", Script}}, Sub: programs{
		{Name: "list ls status history show inspect search template lint version env verify help"}, {Name: "get", Does: Maybe | ReadSecret},
		{Name: "create package dependency dep pull", Does: Builds},
		{Name: "repo plugin registry", Does: ChangeSystem, Sub: programs{{Name: "list ls", Does: Nothing}}},
		{Name: "install upgrade uninstall delete rollback push test", Does: ChangeRemote},
	}},
	{Name: "terraform tofu terragrunt", Syntax: Words, Options: options{{"-chdir", Dir}}, Sub: programs{
		{Name: "init", Does: Builds, Modes: programs{{Name: "-migrate-state -force-copy", Does: ChangeRemote}}},
		{Name: "fmt validate plan get", Does: Builds}, {Name: "version providers graph modules"}, {Name: "show output", Does: Maybe | ReadSecret},
		{Name: "state workspace", Does: ChangeRemote, Sub: programs{{Name: "list", Does: Nothing}, {Name: "show pull", Does: Maybe | ReadSecret}, {Name: "rm mv push new delete select"}}},
		{Name: "apply destroy import taint untaint refresh force-unlock", Does: ChangeRemote},
	}},
	{Name: "pulumi cdk sam serverless sls packer vercel netlify fly flyctl wrangler firebase heroku", Does: ChangeRemote, Sub: programs{
		{Name: "preview synth diff validate fmt", Does: Builds}, {Name: "ls list status logs whoami version", Does: Nothing}, {Name: "up deploy destroy publish"},
	}},
	{Name: "ansible ansible-playbook", Does: ChangeRemote},
	{
		Name: "aws gcloud az", Context: "$AWS_PROFILE", Syntax: Shared | Grouped,
		Options: options{{"--profile", Context}, {"--region --output --query --endpoint-url --project --account --configuration --subscription --format", Text}},
		Sub:     append(programs{{Name: "s3", Sub: buckets}}, cloudVerbs...),
	},
	{Name: "gsutil", Sub: buckets},
}
