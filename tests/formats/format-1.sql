--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: pawl_blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_blobs (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);


--
-- Name: pawl_checkpoints; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_checkpoints (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    ns text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    refs text NOT NULL
);


--
-- Name: pawl_formats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_formats (
    component text NOT NULL,
    version integer NOT NULL
);


--
-- Name: pawl_graphs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_graphs (
    hash text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);


--
-- Name: pawl_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_log (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    refs text NOT NULL
);


--
-- Name: pawl_store_items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_store_items (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    head text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    lifetime double precision,
    expires_at double precision,
    item_key text NOT NULL,
    fields text,
    model text,
    value text NOT NULL,
    vectors real[]
);


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.pawl_store_items ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pawl_store_items_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pawl_threads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_threads (
    key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    created_at bigint,
    updated_at bigint,
    seq bigint DEFAULT 0 NOT NULL,
    stamp text,
    graph text,
    run_id text,
    run_start bigint,
    holder text,
    held_until bigint,
    waiter text,
    waits_until bigint
);


--
-- Name: pawl_threads_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.pawl_threads ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pawl_threads_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pawl_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_versions (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    base bigint,
    body text NOT NULL
);


--
-- Data for Name: pawl_blobs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_blobs VALUES (1, 2, 'XnY4KE9n0f6AJGRqImU-Da', '"Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. Tell me about pawls. "');


--
-- Data for Name: pawl_checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_checkpoints VALUES (1, 1, '01a2b23b-5420-753a-af5c-b5bb0a4c3d30', '', '{"ns":"","createdAt":1798286562336,"step":-1,"source":"input","runId":"01a2b23b-52dd-753a-af5c-b3c663115d63","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":[{"$blob":"XnY4KE9n0f6AJGRqImU-Da"},"b10523b2-4196-44f0-8398-6c78014315f0"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 5, '01a2b23b-5431-753a-af5c-ba9e2163698c', '', '{"ns":"","parentId":"01a2b23b-5420-753a-af5c-b5bb0a4c3d30","createdAt":1798286562353,"step":0,"source":"loop","runId":"01a2b23b-52dd-753a-af5c-b3c663115d63","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"]}', '[["messages",3]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 8, '01a2b23b-5447-753a-af5c-bdeab72e21d6', '', '{"ns":"","parentId":"01a2b23b-5431-753a-af5c-ba9e2163698c","createdAt":1798286562375,"step":1,"source":"loop","runId":"01a2b23b-52dd-753a-af5c-b3c663115d63","tasks":[],"writers":["reply"]}', '[["messages",7]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 9, '01a2b23b-545d-753a-af5c-c50b49b84a61', '', '{"ns":"","parentId":"01a2b23b-5447-753a-af5c-bdeab72e21d6","createdAt":1798286562397,"step":2,"source":"input","runId":"01a2b23b-5459-753a-af5c-c3cbcbfb4b90","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Two","122f580b-a5a7-4eda-8eb1-6f50f0e7075b"]}]}]}],"writers":["reply"]}', '[["messages",7]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 11, '01a2b23b-545e-753a-af5c-c9e48a237c1d', '', '{"ns":"","parentId":"01a2b23b-545d-753a-af5c-c50b49b84a61","createdAt":1798286562398,"step":3,"source":"loop","runId":"01a2b23b-5459-753a-af5c-c3cbcbfb4b90","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"]}', '[["messages",10]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 14, '01a2b23b-5464-753a-af5c-cf941fb54e65', '', '{"ns":"","parentId":"01a2b23b-545e-753a-af5c-c9e48a237c1d","createdAt":1798286562404,"step":4,"source":"loop","runId":"01a2b23b-5459-753a-af5c-c3cbcbfb4b90","tasks":[],"writers":["reply"]}', '[["messages",13]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 15, '01a2b23b-5481-753a-af5c-d6648de72041', '', '{"ns":"","parentId":"01a2b23b-5464-753a-af5c-cf941fb54e65","createdAt":1798286562434,"step":5,"source":"input","runId":"01a2b23b-547a-753a-af5c-d277b7f51528","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Three","6e0fd483-24e2-47ca-b8fe-516e833eb480"]}]}]}],"writers":["reply"]}', '[["messages",13]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 17, '01a2b23b-5483-753a-af5c-d8265b361cc0', '', '{"ns":"","parentId":"01a2b23b-5481-753a-af5c-d6648de72041","createdAt":1798286562435,"step":6,"source":"loop","runId":"01a2b23b-547a-753a-af5c-d277b7f51528","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"]}', '[["messages",16]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 20, '01a2b23b-548a-753a-af5c-de7b0eaf50b1', '', '{"ns":"","parentId":"01a2b23b-5483-753a-af5c-d8265b361cc0","createdAt":1798286562442,"step":7,"source":"loop","runId":"01a2b23b-547a-753a-af5c-d277b7f51528","tasks":[],"writers":["reply"]}', '[["messages",19]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 21, '01a2b23b-5499-753a-af5c-e734fe677340', '', '{"ns":"","parentId":"01a2b23b-548a-753a-af5c-de7b0eaf50b1","createdAt":1798286562457,"step":8,"source":"input","runId":"01a2b23b-5496-753a-af5c-e010e21bf63d","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Four","7f5a3c87-61ec-4e66-bf10-8738b4fed651"]}]}]}],"writers":["reply"]}', '[["messages",19]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 23, '01a2b23b-5499-753a-af5c-e87a25197d61', '', '{"ns":"","parentId":"01a2b23b-5499-753a-af5c-e734fe677340","createdAt":1798286562457,"step":9,"source":"loop","runId":"01a2b23b-5496-753a-af5c-e010e21bf63d","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"]}', '[["messages",22]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 26, '01a2b23b-549f-753a-af5c-ef2ea2da811d', '', '{"ns":"","parentId":"01a2b23b-5499-753a-af5c-e87a25197d61","createdAt":1798286562463,"step":10,"source":"loop","runId":"01a2b23b-5496-753a-af5c-e010e21bf63d","tasks":[],"writers":["reply"]}', '[["messages",25]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 27, '01a2b23b-54a8-753a-af5c-f526bb37aaa7', '', '{"ns":"","parentId":"01a2b23b-549f-753a-af5c-ef2ea2da811d","createdAt":1798286562472,"step":11,"source":"input","runId":"01a2b23b-54a6-753a-af5c-f31618e62ff1","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Five","113520dc-ddee-4889-a5c6-68d1680cf667"]}]}]}],"writers":["reply"]}', '[["messages",25]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 29, '01a2b23b-54a9-753a-af5c-faf2e60ceb85', '', '{"ns":"","parentId":"01a2b23b-54a8-753a-af5c-f526bb37aaa7","createdAt":1798286562473,"step":12,"source":"loop","runId":"01a2b23b-54a6-753a-af5c-f31618e62ff1","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"]}', '[["messages",28]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 32, '01a2b23b-54af-753a-af5c-fd1108676781', '', '{"ns":"","parentId":"01a2b23b-54a9-753a-af5c-faf2e60ceb85","createdAt":1798286562479,"step":13,"source":"loop","runId":"01a2b23b-54a6-753a-af5c-f31618e62ff1","tasks":[],"writers":["reply"]}', '[["messages",31]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 33, '01a2b23b-54e0-753a-af5d-057df6ec1712', '', '{"ns":"","parentId":"01a2b23b-5447-753a-af5c-bdeab72e21d6","createdAt":1798286562528,"step":2,"source":"input","runId":"01a2b23b-54bf-753a-af5d-01e1a078b552","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Forked","ce462174-9a35-4989-b04b-009df4322585"]}]}]}],"writers":["reply"]}', '[["messages",7]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 35, '01a2b23b-54e0-753a-af5d-08f2f7b1a3fa', '', '{"ns":"","parentId":"01a2b23b-54e0-753a-af5d-057df6ec1712","createdAt":1798286562528,"step":3,"source":"loop","runId":"01a2b23b-54bf-753a-af5d-01e1a078b552","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"]}', '[["messages",34]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 38, '01a2b23b-54e5-753a-af5d-0da0b1cb7092', '', '{"ns":"","parentId":"01a2b23b-54e0-753a-af5d-08f2f7b1a3fa","createdAt":1798286562533,"step":4,"source":"loop","runId":"01a2b23b-54bf-753a-af5d-01e1a078b552","tasks":[],"writers":["reply"]}', '[["messages",37]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 1, '01a2b23b-54fc-753a-af5d-142fc136b6d6', '', '{"ns":"","createdAt":1798286562556,"step":-1,"source":"input","runId":"01a2b23b-54f3-753a-af5d-12c5184bda72","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Refund me","fd0fb284-dc7a-413a-80ee-d8caa7f4e4b9"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 3, '01a2b23b-54fc-753a-af5d-1bd6b19a0524', '', '{"ns":"","parentId":"01a2b23b-54fc-753a-af5d-142fc136b6d6","createdAt":1798286562556,"step":0,"source":"loop","runId":"01a2b23b-54f3-753a-af5d-12c5184bda72","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 5, '01a2b23b-5501-753a-af5d-1d4639411fcb', 'kfHGLqZFMlIwhQgsV_4ZKM', '{"ns":"agent:01a2b23b-54fc-753a-af5d-1bd6b19a0525","createdAt":1798286562561,"step":-1,"source":"input","runId":"01a2b23b-54f3-753a-af5d-12c5184bda72","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Refund me","fd0fb284-dc7a-413a-80ee-d8caa7f4e4b9"]}]}]}],"writers":[],"parents":{"":"01a2b23b-54fc-753a-af5d-1bd6b19a0524"},"caller":{"taskId":"01a2b23b-54fc-753a-af5d-1bd6b19a0525","unit":"","nth":0}}', '[["messages",4]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 6, '01a2b23b-5502-753a-af5d-20720fe54559', 'kfHGLqZFMlIwhQgsV_4ZKM', '{"ns":"agent:01a2b23b-54fc-753a-af5d-1bd6b19a0525","parentId":"01a2b23b-5501-753a-af5d-1d4639411fcb","createdAt":1798286562562,"step":0,"source":"loop","runId":"01a2b23b-54f3-753a-af5d-12c5184bda72","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2b23b-54fc-753a-af5d-1bd6b19a0524"},"caller":{"taskId":"01a2b23b-54fc-753a-af5d-1bd6b19a0525","unit":"","nth":0}}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 9, '01a2b23b-550b-753a-af5d-2426d324e01b', 'kfHGLqZFMlIwhQgsV_4ZKM', '{"ns":"agent:01a2b23b-54fc-753a-af5d-1bd6b19a0525","parentId":"01a2b23b-5502-753a-af5d-20720fe54559","createdAt":1798286562571,"step":1,"source":"loop","runId":"01a2b23b-54f3-753a-af5d-12c5184bda72","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2b23b-54fc-753a-af5d-1bd6b19a0524"},"caller":{"taskId":"01a2b23b-54fc-753a-af5d-1bd6b19a0525","unit":"","nth":0}}', '[["messages",8]]');


--
-- Data for Name: pawl_formats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_formats VALUES ('threads', 1);
INSERT INTO public.pawl_formats VALUES ('store', 1);


--
-- Data for Name: pawl_graphs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_graphs VALUES ('g0SZXVGp88oRBGdoH1BAqf', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"reply","metadata":{},"type":"runnable","data":{"name":"reply"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"reply","conditional":false},{"source":"reply","target":"__end__","conditional":false}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('dmh4Tmg-8EIu76zHpI770P', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"agent:__start__","parent":"agent","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"agent:tools","parent":"agent","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"agent:agent","parent":"agent","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"agent:__end__","parent":"agent","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"agent:__start__","conditional":false},{"source":"agent:__start__","target":"agent:agent","conditional":false},{"source":"agent:tools","target":"agent:agent","conditional":false},{"source":"agent:agent","target":"agent:tools","conditional":true},{"source":"agent:agent","target":"agent:__end__","conditional":true},{"source":"agent:__end__","target":"__end__","conditional":false}],"subgraphs":[{"id":"agent","name":"agent","metadata":{}}]}');


--
-- Data for Name: pawl_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_log VALUES (1, 6, '01a2b23b-5431-753a-af5c-ba9e2163698c', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 1","8752fe83-0641-4b3a-92db-2c5a0bfd65cd"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286562373,1]}', '[]');
INSERT INTO public.pawl_log VALUES (1, 12, '01a2b23b-545e-753a-af5c-c9e48a237c1d', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 3","ee29ff6a-aa6a-494f-a5ef-d0107d15efc7"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286562403,0]}', '[]');
INSERT INTO public.pawl_log VALUES (1, 18, '01a2b23b-5483-753a-af5c-d8265b361cc0', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 5","e3b8fa5e-fe4e-4396-971c-cb093caeb14b"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286562441,0]}', '[]');
INSERT INTO public.pawl_log VALUES (1, 24, '01a2b23b-5499-753a-af5c-e87a25197d61', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 7","144bba70-bb44-4c71-95a8-3c2dbab84792"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286562462,0]}', '[]');
INSERT INTO public.pawl_log VALUES (1, 30, '01a2b23b-54a9-753a-af5c-faf2e60ceb85', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 9","02021c9e-fdf0-46f0-84ed-36393223d98a"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286562478,0]}', '[]');
INSERT INTO public.pawl_log VALUES (1, 36, '01a2b23b-54e0-753a-af5d-08f2f7b1a3fa', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 3","1e2f3f43-882b-498a-a2e1-086f4e1d4dd1"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286562532,1]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 7, '01a2b23b-5502-753a-af5d-20720fe54559', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","656c1c55-7ae3-40dd-b404-08066f86119a",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"notify","args":{},"id":"notify"},{"type":"tool_call","name":"refund","args":{},"id":"refund"}]}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798286562569,2]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 10, '01a2b23b-550b-753a-af5d-2426d324e01b', '{"kind":"memo","task":0,"slot":"48:656c1c55-7ae3-40dd-b404-08066f86119a:0:notify:{}","memo":{"value":{"$tool":["notify: sent",null,{"name":"notify","tool_call_id":"notify","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (7, 11, '01a2b23b-550b-753a-af5d-2426d324e01b', '{"kind":"paused","task":0,"questions":[{"id":"efb65bc214e7e5aa2d52f2b19343de7e","value":"Refund 20?","slot":"48:656c1c55-7ae3-40dd-b404-08066f86119a:1:refund:{}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 12, '01a2b23b-54fc-753a-af5d-1bd6b19a0524', '{"kind":"paused","task":0,"questions":[{"id":"efb65bc214e7e5aa2d52f2b19343de7e","value":"Refund 20?"}],"children":[{"ns":"agent:01a2b23b-54fc-753a-af5d-1bd6b19a0525","checkpointId":"01a2b23b-550b-753a-af5d-2426d324e01b","logLength":2}]}', '[]');


--
-- Data for Name: pawl_store_items; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (1, '6DIL69atJ6P2e5qN3++fQL8hqLkoh5jV4IQwzK1QPwY=', 'users ada ', 'users ada ', 1798286562600, 1798286562600, NULL, NULL, '"profile"', NULL, NULL, '{"name":"Ada\u0000","since":{"$Date":0},"balance":{"$bigint":"10"},"tags":{"$Set":["a"]}}', NULL);
INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (2, 'UKJ8zZqqbh/LMyXWm7ZSClThFDU1VPpxNzAF5gK0kJk=', 'users ada ', 'users ada ', 1798286562628, 1798286562628, NULL, NULL, '"note"', NULL, NULL, '{"text":"likes ratchets"}', NULL);


--
-- Data for Name: pawl_threads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (1, 'chat', 1798286562365, 1798286562535, 39, '4e84bf0d0b48594f.6.39', 'g0SZXVGp88oRBGdoH1BAqf', '01a2b23b-54bf-753a-af5d-01e1a078b552', 33, NULL, 1798286574535, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (7, 'paused', 1798286562558, 1798286562594, 13, '4e84bf0d0b48594f.7.13', 'dmh4Tmg-8EIu76zHpI770P', '01a2b23b-54f3-753a-af5d-12c5184bda72', 0, NULL, 1798286574594, NULL, NULL);


--
-- Data for Name: pawl_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_versions VALUES (1, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (1, 3, NULL, '[{"$human":[{"$blob":"XnY4KE9n0f6AJGRqImU-Da"},"b10523b2-4196-44f0-8398-6c78014315f0"]}]');
INSERT INTO public.pawl_versions VALUES (1, 7, 3, '["+",[{"$ai":["Reply to 1","8752fe83-0641-4b3a-92db-2c5a0bfd65cd"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 10, 7, '["+",[{"$human":["Two","122f580b-a5a7-4eda-8eb1-6f50f0e7075b"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 13, 10, '["+",[{"$ai":["Reply to 3","ee29ff6a-aa6a-494f-a5ef-d0107d15efc7"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 16, 13, '["+",[{"$human":["Three","6e0fd483-24e2-47ca-b8fe-516e833eb480"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 19, 16, '["+",[{"$ai":["Reply to 5","e3b8fa5e-fe4e-4396-971c-cb093caeb14b"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 22, 19, '["+",[{"$human":["Four","7f5a3c87-61ec-4e66-bf10-8738b4fed651"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 25, 22, '["+",[{"$ai":["Reply to 7","144bba70-bb44-4c71-95a8-3c2dbab84792"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 28, 25, '["+",[{"$human":["Five","113520dc-ddee-4889-a5c6-68d1680cf667"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 31, 28, '["+",[{"$ai":["Reply to 9","02021c9e-fdf0-46f0-84ed-36393223d98a"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 34, 7, '["+",[{"$human":["Forked","ce462174-9a35-4989-b04b-009df4322585"]}]]');
INSERT INTO public.pawl_versions VALUES (1, 37, 34, '["+",[{"$ai":["Reply to 3","1e2f3f43-882b-498a-a2e1-086f4e1d4dd1"]}]]');
INSERT INTO public.pawl_versions VALUES (7, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (7, 2, NULL, '[{"$human":["Refund me","fd0fb284-dc7a-413a-80ee-d8caa7f4e4b9"]}]');
INSERT INTO public.pawl_versions VALUES (7, 4, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (7, 8, 2, '["+",[{"$ai":["","656c1c55-7ae3-40dd-b404-08066f86119a",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"notify","args":{},"id":"notify"},{"type":"tool_call","name":"refund","args":{},"id":"refund"}]}]}]]');


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_store_items_seq_seq', 2, true);


--
-- Name: pawl_threads_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_threads_key_seq', 7, true);


--
-- Name: pawl_blobs pawl_blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_blobs
    ADD CONSTRAINT pawl_blobs_pkey PRIMARY KEY (thread, hash);


--
-- Name: pawl_checkpoints pawl_checkpoints_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_checkpoints
    ADD CONSTRAINT pawl_checkpoints_pkey PRIMARY KEY (thread, ns, seq);


--
-- Name: pawl_checkpoints pawl_checkpoints_thread_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_checkpoints
    ADD CONSTRAINT pawl_checkpoints_thread_id_key UNIQUE (thread, id);


--
-- Name: pawl_formats pawl_formats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_formats
    ADD CONSTRAINT pawl_formats_pkey PRIMARY KEY (component);


--
-- Name: pawl_graphs pawl_graphs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_graphs
    ADD CONSTRAINT pawl_graphs_pkey PRIMARY KEY (hash);


--
-- Name: pawl_log pawl_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_log
    ADD CONSTRAINT pawl_log_pkey PRIMARY KEY (thread, checkpoint, seq);


--
-- Name: pawl_store_items pawl_store_items_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_store_items
    ADD CONSTRAINT pawl_store_items_id_key UNIQUE (id);


--
-- Name: pawl_store_items pawl_store_items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_store_items
    ADD CONSTRAINT pawl_store_items_pkey PRIMARY KEY (seq);


--
-- Name: pawl_threads pawl_threads_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_threads
    ADD CONSTRAINT pawl_threads_id_key UNIQUE (id);


--
-- Name: pawl_threads pawl_threads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_threads
    ADD CONSTRAINT pawl_threads_pkey PRIMARY KEY (key);


--
-- Name: pawl_versions pawl_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_versions
    ADD CONSTRAINT pawl_versions_pkey PRIMARY KEY (thread, seq);


--
-- Name: pawl_store_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_store_expiry ON public.pawl_store_items USING btree (expires_at) WHERE (expires_at IS NOT NULL);


--
-- Name: pawl_store_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_store_order ON public.pawl_store_items USING btree (head, seq);


--
-- Name: pawl_threads_latest; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_threads_latest ON public.pawl_threads USING btree (updated_at, id);


--
-- PostgreSQL database dump complete
--


