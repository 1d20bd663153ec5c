import "@xyflow/react/base.css";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/graph.css";
import "./styles/timeline.css";
import "./styles/values.css";
import "./styles/inner.css";
import "./styles/store.css";
import "./styles/conversation.css";
import "./styles/calls.css";
import "./styles/forms.css";
import "./styles/content.css";
import "./styles/compare.css";
import "./styles/search.css";
import "./styles/phone.css";
import "./styles/inbox.css";
import { RECORDING_ID } from "@pawl/trace/format";
import { createRoot } from "react-dom/client";
import { Connect } from "./shell/connect.tsx";
import { restoreTheme } from "./shell/page-tools.tsx";
import { Recording } from "./shell/recording.tsx";
import { guardGestures } from "./ui/gesture.ts";
import { Boundary } from "./ui/notice.tsx";

const recording = document.getElementById(RECORDING_ID)?.textContent;

restoreTheme();
guardGestures();
createRoot(document.getElementById("root") as HTMLElement).render(
  <Boundary>{recording === undefined ? <Connect /> : <Recording json={recording} />}</Boundary>,
);
