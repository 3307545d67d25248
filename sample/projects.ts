import { done, hasDoneMark, progress } from "./activities.ts";
import { fail, filterBy, ok, page, Problem } from "./answers.ts";
import type { Call, Handlers } from "./call.ts";
import { containerOf, containersOf, deploy, SERVICE_LABEL, servicesOf } from "./compose.ts";
import { removeContainers, startContainer } from "./containers.ts";
import { findImage, pullImage } from "./images.ts";
import { type Container, type Data, type Engine, now } from "./world.ts";

type Say = (line: Data) => void;

export function namedProject({ engine, params }: Call, status = 404): Data {
  return engine.projects.find(({ id }) => id === params.projectId) ??
    fail(status, "Failed to get project details: project not found");
}

function runtimeServices(engine: Engine, project: Data): Data[] {
  return servicesOf(project).map((service) => {
    const { name, config } = service;
    const container = containerOf(engine, project, service)?.details;
    return {
      name,
      image: container?.image ?? config.image,
      status: container?.state.status ?? "stopped",
      containerId: container?.id,
      containerName: container?.name,
      serviceConfig: config,
    };
  });
}

/** What every route says of a project: no file's text, and no variable. */
function summary(engine: Engine, project: Data): Data {
  const { composeContent: _compose, envContent: _env, services: _services, ...facts } = project;
  const states = runtimeServices(engine, project).map(({ status }) => status);
  const runningCount = states.filter((state) => state === "running").length;
  const serviceCount = states.length;
  const started = runningCount === serviceCount ? "running" : "partially running";
  return { ...facts, status: runningCount ? started : "stopped", serviceCount, runningCount };
}

function withFiles(engine: Engine, project: Data): Data {
  const services = runtimeServices(engine, project).map(({ serviceConfig }) => serviceConfig);
  return { ...project, ...summary(engine, project), services };
}

function up({ engine, body }: Call, project: Data, say: Say, recreate: boolean): void {
  say({ type: "deploy", phase: "begin" });
  const services = servicesOf(project);
  for (const { config: { image } } of services) {
    if (body.pullPolicy === "always" || !findImage(engine, image)) pullImage(engine, image, say);
  }
  for (const service of services) deploy(engine, project, service, recreate);
  const isOrphan = ({ summary }: Container): boolean =>
    !services.some(({ name }) => name === summary.labels[SERVICE_LABEL]);
  if (body.removeOrphans) removeContainers(engine, containersOf(engine, project).filter(isOrphan));
}

function redeploy(call: Call, say: Say): void {
  up({ ...call, body: { pullPolicy: "always" } }, namedProject(call), say, true);
}

function checkCompose(project: Data): void {
  if (servicesOf(project).length === 0) fail(400, "invalid compose file: no services");
}

export const projects: Handlers = {
  "GET E/projects": (call) => {
    const all = call.engine.projects.map((project) => ({
      ...summary(call.engine, project),
      runtimeServices: runtimeServices(call.engine, project)
        .filter(({ containerId }) => containerId)
        .map((service) => ({ ...service, serviceConfig: undefined })),
    }));
    return page(call, filterBy(all, "status", call.query.status));
  },
  "GET E/projects/counts": ({ engine }) => {
    const totalProjects = engine.projects.length;
    const runningProjects = engine.projects.filter((it) => summary(engine, it).runningCount).length;
    const stoppedProjects = totalProjects - runningProjects;
    return ok({ runningProjects, stoppedProjects, totalProjects, archivedProjects: 0 });
  },
  "GET E/projects/{projectId}": (call) => ok(summary(call.engine, namedProject(call))),
  "GET E/projects/{projectId}/compose": (call) => ok(withFiles(call.engine, namedProject(call))),
  "GET E/projects/{projectId}/runtime": (call) => {
    const [engine, project] = [call.engine, namedProject(call)];
    return ok({ ...summary(engine, project), runtimeServices: runtimeServices(engine, project) });
  },
  "POST E/projects": ({ engine, body }) => {
    const { name, composeContent, envContent } = body.project ?? body;
    const place = {
      dirName: name,
      path: `/app/data/projects/${name}`,
      composeFileName: "compose.yaml",
    };
    const project = {
      id: crypto.randomUUID(),
      name,
      ...place,
      composeContent,
      envContent,
      createdAt: now(),
    };
    checkCompose(project);
    engine.projects.push(project);
    return ok(summary(engine, project));
  },
  "PUT E/projects/{projectId}": (call) => {
    const project = namedProject(call, 400);
    checkCompose({ ...project, ...call.body });
    return ok(withFiles(call.engine, Object.assign(project, call.body, { updatedAt: now() })));
  },
  "POST E/projects/{projectId}/up": (call) => {
    const oldEndMark = { type: "deploy", phase: "complete" };
    const stream = { type: "project_deploy", name: call.params.projectId, oldEndMark };
    return progress(
      call,
      stream,
      (say) => up(call, namedProject(call), say, call.body.forceRecreate),
    );
  },
  "POST E/projects/{projectId}/pull": (call) => {
    const oldEndMark = { status: "complete" };
    const stream = { type: "project_pull", name: call.params.projectId, oldEndMark };
    return progress(call, stream, (say) => {
      for (const { config } of servicesOf(namedProject(call))) {
        pullImage(call.engine, config.image, say);
      }
    });
  },
  "POST E/projects/{projectId}/redeploy": (call) => {
    const [type, name] = ["project_redeploy", call.params.projectId];
    if (hasDoneMark(call)) return progress(call, { type, name }, (say) => redeploy(call, say));
    try {
      redeploy(call, () => {});
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fail(400, `Failed to redeploy project: ${error.message}`);
    }
    return done(call, type, name, "Project redeployed successfully");
  },
  "POST E/projects/{projectId}/restart": (call) => {
    const project = namedProject(call, 400);
    containersOf(call.engine, project).forEach(startContainer);
    return done(call, "project_restart", project.id, "Project restarted successfully");
  },
  "POST E/projects/{projectId}/down": (call) => {
    const project = namedProject(call, 500);
    removeContainers(call.engine, containersOf(call.engine, project));
    return done(call, "project_down", project.id, "Project brought down successfully");
  },
  "DELETE E/projects/{projectId}/destroy": (call) => {
    const project = namedProject(call, 500);
    removeContainers(call.engine, containersOf(call.engine, project));
    call.engine.projects = call.engine.projects.filter((other) => other !== project);
    return done(call, "project_destroy", project.id, "Project destroyed successfully");
  },
};
