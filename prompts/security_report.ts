import type { Prompt } from "./prompt.ts";

export const securityReport: Prompt = {
  name: "security_report",
  title: "Report on vulnerabilities",
  description: "Summarise vulnerabilities: risk, worst images and findings, fixes and exposed " +
    "containers",
  required: [],
  optional: ["imageId", "severity"],
  needs: ["vulnerability.list"],
  goal: "Report the known vulnerabilities of the given severities: in the given image, or " +
    "else in all images. An image with no completed scan is unknown, never clean.",
  steps: [
    {
      without: "imageId",
      text: "Call `vulnerability.summary` for the totals and how many images were scanned.",
    },
    {
      without: "imageId",
      text: "Call `vulnerability.overview` for the risk score and the riskiest images and " +
        "findings. Before Arcane 2.14 there is no score: rank images by their findings.",
    },
    {
      without: "imageId",
      text: 'If any image was scanned, call `vulnerability.list` {severity, sort: "severity", ' +
        'order: "desc", limit: 50}. A finding with a fixedVersion has a fix.',
    },
    {
      with: "imageId",
      text: "Call `vulnerability.image_summary` {imageId}. Its counts hold only when status is " +
        'completed; "scan not found" means that it has no scan.',
    },
    "If a scan is missing or failed, call `vulnerability.scanner_status` to see whether " +
    "Arcane can scan at all.",
    {
      with: "imageId",
      text: "If the image has no completed scan and the scanner is available, call " +
        "`vulnerability.scan` {imageId}.",
    },
    {
      with: "imageId",
      serves: "vulnerability.scan",
      text: "While its status is scanning, call `activity.wait` {activityId}, then " +
        "`vulnerability.image_summary` again.",
    },
    {
      with: "imageId",
      text:
        "With a completed scan, call `vulnerability.list_for_image` {imageId, severity, sort: " +
        '"severity", order: "desc", limit: 50}. A finding with a fixedVersion has a fix.',
    },
    'Call `container.list` {search: "running", limit: -1}, fields ["names", "imageId", ' +
    '"image", "state", "ports"], to see which running containers use an affected or ' +
    "unscanned image.",
    {
      without: "imageId",
      text: "Call `fleet.audit` for risky settings, such as privileged containers, exposed " +
        "databases and default passwords. It covers every environment unless you name this one " +
        "in environments.",
    },
  ],
  report: "What was not scanned; the risk score, if any; the riskiest images and findings; " +
    "which have a fix; the running containers exposed, with their published ports; any " +
    "risky settings found, each with its fix; what to update first.",
};
