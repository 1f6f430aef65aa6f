package program

var (
	containerOptions = options{{
		"-e --env --env-file -v --volume --mount -p --publish -w --workdir -u --user -l --label -h --hostname -m --memory " +
			"--name --network --net --entrypoint --platform --restart --cpus --add-host --cap-add --cap-drop --device --pull --gpus --index", Text,
	}}
	inContainer = Program{Name: "run exec", Traits: Elsewhere, Risk: Unsure, Operands: operands{Text | Last, Command}, Options: containerOptions}
	copyAcross  = Program{Name: "cp", Traits: Recursive, Risk: Sends, Operands: operands{Read | OrRemote | Many, Into | OrRemote}}
	imageBuild  = Program{Name: "build", Risk: Works, Modes: programs{{Name: "--push", Risk: Sends}}}
	compose     = options{{"-f --file -p --project-name --profile --env-file --project-directory", Text}}
)

var containerVerbs = programs{
	inContainer, copyAcross, imageBuild,
	{Name: "ps ls list images inspect logs history top stats port diff events info version search df show help"},
	{Name: "pull tag", Risk: Works},
	{Name: "save export", Options: options{{"-o --output", Write}}},
	{Name: "rm rmi remove prune", Traits: Destructive, Risk: Discards},
	{Name: "stop kill restart pause", Risk: Disrupts},
	{Name: "push", Risk: Sends}, {Name: "login logout use", Risk: Configures},
}

var composeVerbs = programs{
	inContainer, imageBuild,
	{Name: "ps ls logs images top port events version"}, {Name: "config", Risk: Shows, Modes: programs{{Name: "-q --quiet --services", Risk: Rehearses}}},
	{Name: "up start stop restart pull create", Risk: Works},
	{Name: "down rm", Risk: Works, Modes: programs{{Name: "-v --volumes --rmi", Risk: Discards}}},
	{Name: "push", Risk: Sends},
}

// cloudVerbs follow any number of groups: gcloud compute instances list.
var cloudVerbs = programs{
	{Name: "get-login-password get-access-token print-access-token print-identity-token export-credentials access", Risk: Reveals},
	{Name: "secretsmanager", Sub: programs{{Name: "get-secret-value batch-get-secret-value", Risk: Reveals}, {Name: "list-secrets describe-secret"}}},
	{Name: "*secret* *token* *password* *credential* *keys *connection-string* get-parameter* get-login decrypt assume-role* appsettings", Traits: Wild, Risk: Shows},
	{Name: "get-object get-export get-job-output download*", Traits: Wild, Risk: Unsure},
	{Name: "list list-* ls describe describe-* get get-* batch-get-* head-* show show-* read tail logs filter-log-events lookup-* search-* query scan validate-* wait exists info version help", Traits: Wild},
	{Name: "login logout configure init activate* install", Traits: Wild, Risk: Configures},
	{Name: "create* delete* remove* update* put-* set* add* start* stop* restart reset* deploy terminate-* run-* modify-* attach* detach* invoke send-* publish purge* enable* disable* import* ssh scp submit", Traits: Wild, Risk: Provisions},
}

var buckets = programs{
	{Name: "ls du stat help"}, {Name: "cat", Risk: Fetches},
	{Name: "cp sync rsync mv", Traits: Recursive, Risk: Sends, Operands: operands{Read | OrRemote | Many, Into | OrRemote}, Options: options{{"--exclude --include --acl --content-type", Text}}},
	{Name: "rm rb mb", Traits: Destructive, Risk: Provisions},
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
	{Name: "kubectl oc", Traits: Shared, Options: options{{"-n --namespace --context --cluster --kubeconfig --user --as -s --server --token -o --output -l --selector", Text}}, Sub: programs{
		{Name: "get", Traits: Grouped, Operands: operands{Text}, Sub: programs{{Name: "secret secrets secret/* secrets/* secret,* secrets,* *,secret*", Traits: Wild, Risk: Shows}}},
		{Name: "describe logs top explain version api-resources api-versions cluster-info diff events wait kustomize completion help"},
		{Name: "auth", Sub: programs{{Name: "can-i whoami"}}},
		{Name: "config", Sub: programs{
			{Name: "current-context get-contexts get-clusters get-users"}, {Name: "view", Modes: programs{{Name: "--raw --flatten", Risk: Reveals}}},
			{Name: "use-context set set-context set-cluster set-credentials unset delete-context", Risk: Configures},
		}},
		{Name: "rollout", Sub: programs{{Name: "status history"}, {Name: "restart undo pause resume", Risk: Provisions}}},
		{Name: "exec run debug", Traits: Elsewhere, Risk: Provisions, Options: options{{"--", Command}}},
		{Name: "apply create replace", Risk: Provisions, Options: options{{"-f --filename --from-file --from-env-file", Read | OrRemote | Sent}}},
		{Name: "delete drain", Traits: Destructive, Risk: Provisions},
		{Name: "patch edit set scale autoscale expose label annotate taint cordon uncordon", Risk: Provisions},
		copyAcross,
	}},
	{Name: "helm", Traits: Shared, Options: options{{"-n --namespace --kube-context --kubeconfig", Text}, {"--post-renderer", Script}}, Sub: programs{
		{Name: "list ls status history show inspect search template lint version env verify help"}, {Name: "get", Risk: Shows},
		{Name: "create package dependency dep pull", Risk: Works},
		{Name: "repo plugin registry", Risk: Configures, Sub: programs{{Name: "list ls", Risk: Looks}}},
		{Name: "install upgrade uninstall delete rollback push test", Risk: Provisions},
	}},
	{Name: "terraform tofu terragrunt", Traits: Words, Options: options{{"-chdir", Dir}}, Sub: programs{
		{Name: "init", Risk: Works, Modes: programs{{Name: "-migrate-state -force-copy", Risk: Provisions}}},
		{Name: "fmt validate plan get", Risk: Works}, {Name: "version providers graph modules"}, {Name: "show output", Risk: Shows},
		{Name: "state workspace", Risk: Provisions, Sub: programs{{Name: "list", Risk: Looks}, {Name: "show pull", Risk: Shows}, {Name: "rm mv push new delete select"}}},
		{Name: "apply destroy import taint untaint refresh force-unlock", Risk: Provisions},
	}},
	{Name: "pulumi cdk sam serverless sls packer vercel netlify fly flyctl wrangler firebase heroku", Risk: Provisions, Sub: programs{
		{Name: "preview synth diff validate fmt", Risk: Works}, {Name: "ls list status logs whoami version", Risk: Looks}, {Name: "up deploy destroy publish"},
	}},
	{Name: "ansible ansible-playbook", Risk: Provisions},
	{
		Name: "aws gcloud az", Traits: Shared | Grouped,
		Options: options{{"--profile --region --output --query --endpoint-url --project --account --configuration --subscription --format", Text}},
		Sub:     append(programs{{Name: "s3", Sub: buckets}}, cloudVerbs...),
	},
	{Name: "gsutil", Sub: buckets},
}
