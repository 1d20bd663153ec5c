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



--
-- Data for Name: pawl_checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_checkpoints VALUES (1, 1, '01a2c07f-300e-7468-a6dc-effd5e2a34bc', '', '{"ns":"","createdAt":1798525890574,"step":-1,"source":"input","runId":"01a2c07f-2f01-7468-a6dc-ea7e8d86f9cf","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","c00381f2-0c74-4544-9a6b-9e4131d65217"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 3, '01a2c07f-301d-7468-a6dc-f23cf48ea139', '', '{"ns":"","parentId":"01a2c07f-300e-7468-a6dc-effd5e2a34bc","createdAt":1798525890589,"step":0,"source":"loop","runId":"01a2c07f-2f01-7468-a6dc-ea7e8d86f9cf","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 1, '01a2c07f-303e-7468-a6dc-f9df0d240af7', '', '{"ns":"","createdAt":1798525890622,"step":-1,"source":"input","runId":"01a2c07f-303b-7468-a6dc-f7b4d6f245a7","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","e3a766bb-8fd9-4f05-9f09-1d1e2f574120"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 3, '01a2c07f-303f-7468-a6dc-fe34d5132763', '', '{"ns":"","parentId":"01a2c07f-303e-7468-a6dc-f9df0d240af7","createdAt":1798525890623,"step":0,"source":"loop","runId":"01a2c07f-303b-7468-a6dc-f7b4d6f245a7","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 6, '01a2c07f-3046-7468-a6dd-00616b322488', '', '{"ns":"","parentId":"01a2c07f-303f-7468-a6dc-fe34d5132763","createdAt":1798525890630,"step":1,"source":"loop","runId":"01a2c07f-303b-7468-a6dc-f7b4d6f245a7","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (3, 1, '01a2c07f-305a-7468-a6dd-0ba1ac67bfcf', '', '{"ns":"","createdAt":1798525890650,"step":-1,"source":"input","runId":"01a2c07f-3057-7468-a6dd-07a22f83ed63","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","49f565db-cfa9-4279-b8d6-c4797785b90b"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (3, 3, '01a2c07f-305b-7468-a6dd-0fe180ad2dfa', '', '{"ns":"","parentId":"01a2c07f-305a-7468-a6dd-0ba1ac67bfcf","createdAt":1798525890651,"step":0,"source":"loop","runId":"01a2c07f-3057-7468-a6dd-07a22f83ed63","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (3, 6, '01a2c07f-3060-7468-a6dd-12bdd04f3842', '', '{"ns":"","parentId":"01a2c07f-305b-7468-a6dd-0fe180ad2dfa","createdAt":1798525890656,"step":1,"source":"loop","runId":"01a2c07f-3057-7468-a6dd-07a22f83ed63","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (4, 1, '01a2c07f-3076-7468-a6dd-186199780a15', '', '{"ns":"","createdAt":1798525890678,"step":-1,"source":"input","runId":"01a2c07f-3072-7468-a6dd-1691c7814166","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","1a3b78da-d901-4c04-9bd9-b7780ce8e545"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (4, 3, '01a2c07f-3078-7468-a6dd-1e98f5124e23', '', '{"ns":"","parentId":"01a2c07f-3076-7468-a6dd-186199780a15","createdAt":1798525890680,"step":0,"source":"loop","runId":"01a2c07f-3072-7468-a6dd-1691c7814166","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (4, 6, '01a2c07f-307c-7468-a6dd-2088a407d531', '', '{"ns":"","parentId":"01a2c07f-3078-7468-a6dd-1e98f5124e23","createdAt":1798525890684,"step":1,"source":"loop","runId":"01a2c07f-3072-7468-a6dd-1691c7814166","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 1, '01a2c07f-308b-7468-a6dd-28ac8652cdb3', '', '{"ns":"","createdAt":1798525890699,"step":-1,"source":"input","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","76b1bd85-8326-4977-a01b-cc8f7170c8c7"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 3, '01a2c07f-308c-7468-a6dd-2da7b467f7ec', '', '{"ns":"","parentId":"01a2c07f-308b-7468-a6dd-28ac8652cdb3","createdAt":1798525890700,"step":0,"source":"loop","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 6, '01a2c07f-3090-7468-a6dd-33da98e5f098', '', '{"ns":"","parentId":"01a2c07f-308c-7468-a6dd-2da7b467f7ec","createdAt":1798525890704,"step":1,"source":"loop","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 8, '01a2c07f-309b-7468-a6dd-34081fe7286c', 'XiHTawMsri6jtMWrPPfAeh', '{"ns":"tools:54e7e6c4-241e-9137-7ce8-c5dab5d0909f","createdAt":1798525890715,"step":-1,"source":"input","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Settle the order","312de835-863d-4510-b75e-21ec0d92ab45"]}]}]}],"writers":[],"parents":{"":"01a2c07f-3090-7468-a6dd-33da98e5f098"},"caller":{"taskId":"01a2c07f-3090-7468-a6dd-33da98e5f099","unit":"74:247acb49-295c-44b3-b708-74fde3110a43:0:billing:{\"task\":\"Settle the order\"}","nth":0}}', '[["messages",7]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 10, '01a2c07f-309c-7468-a6dd-382c76b4bce4', 'XiHTawMsri6jtMWrPPfAeh', '{"ns":"tools:54e7e6c4-241e-9137-7ce8-c5dab5d0909f","parentId":"01a2c07f-309b-7468-a6dd-34081fe7286c","createdAt":1798525890716,"step":0,"source":"loop","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-3090-7468-a6dd-33da98e5f098"},"caller":{"taskId":"01a2c07f-3090-7468-a6dd-33da98e5f099","unit":"74:247acb49-295c-44b3-b708-74fde3110a43:0:billing:{\"task\":\"Settle the order\"}","nth":0}}', '[["messages",9]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 13, '01a2c07f-30a1-7468-a6dd-3ff7ff8b9d06', 'XiHTawMsri6jtMWrPPfAeh', '{"ns":"tools:54e7e6c4-241e-9137-7ce8-c5dab5d0909f","parentId":"01a2c07f-309c-7468-a6dd-382c76b4bce4","createdAt":1798525890721,"step":1,"source":"loop","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-3090-7468-a6dd-33da98e5f098"},"caller":{"taskId":"01a2c07f-3090-7468-a6dd-33da98e5f099","unit":"74:247acb49-295c-44b3-b708-74fde3110a43:0:billing:{\"task\":\"Settle the order\"}","nth":0}}', '[["messages",12]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 17, '01a2c07f-30aa-7468-a6dd-41bb03842378', 'XiHTawMsri6jtMWrPPfAeh', '{"ns":"tools:54e7e6c4-241e-9137-7ce8-c5dab5d0909f","parentId":"01a2c07f-30a1-7468-a6dd-3ff7ff8b9d06","createdAt":1798525890730,"step":2,"source":"loop","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"],"parents":{"":"01a2c07f-3090-7468-a6dd-33da98e5f098"},"caller":{"taskId":"01a2c07f-3090-7468-a6dd-33da98e5f099","unit":"74:247acb49-295c-44b3-b708-74fde3110a43:0:billing:{\"task\":\"Settle the order\"}","nth":0}}', '[["messages",16]]');
INSERT INTO public.pawl_checkpoints VALUES (5, 20, '01a2c07f-30b0-7468-a6dd-4784f55f84da', 'XiHTawMsri6jtMWrPPfAeh', '{"ns":"tools:54e7e6c4-241e-9137-7ce8-c5dab5d0909f","parentId":"01a2c07f-30aa-7468-a6dd-41bb03842378","createdAt":1798525890736,"step":3,"source":"loop","runId":"01a2c07f-3089-7468-a6dd-26ac761dd250","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-3090-7468-a6dd-33da98e5f098"},"caller":{"taskId":"01a2c07f-3090-7468-a6dd-33da98e5f099","unit":"74:247acb49-295c-44b3-b708-74fde3110a43:0:billing:{\"task\":\"Settle the order\"}","nth":0}}', '[["messages",19]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 1, '01a2c07f-30d4-7468-a6dd-4e78fde028a8', '', '{"ns":"","createdAt":1798525890772,"step":-1,"source":"input","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","eefb8dc9-bdcc-4583-be75-d5246278a254"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 3, '01a2c07f-30d4-7468-a6dd-50bac7e7cbae', '', '{"ns":"","parentId":"01a2c07f-30d4-7468-a6dd-4e78fde028a8","createdAt":1798525890772,"step":0,"source":"loop","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 6, '01a2c07f-30d8-7468-a6dd-54e48f3c950a', '', '{"ns":"","parentId":"01a2c07f-30d4-7468-a6dd-50bac7e7cbae","createdAt":1798525890776,"step":1,"source":"loop","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 8, '01a2c07f-30df-7468-a6dd-5aadb5c35a24', '2FT_2Qg8LsrdoUSUcAj4kw', '{"ns":"tools:ff36fcb0-35a1-1fe8-4673-4d9d86783f52","createdAt":1798525890783,"step":-1,"source":"input","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Settle the order","71726a98-5d43-4f70-83b4-b7300f874c4a"]}]}]}],"writers":[],"parents":{"":"01a2c07f-30d8-7468-a6dd-54e48f3c950a"},"caller":{"taskId":"01a2c07f-30d8-7468-a6dd-54e48f3c950b","unit":"74:ac8642b8-4539-43ef-9c7c-6fc4182a34d9:0:billing:{\"task\":\"Settle the order\"}5:next04:tool","nth":0}}', '[["messages",7]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 10, '01a2c07f-30e0-7468-a6dd-5f952e9521d0', '2FT_2Qg8LsrdoUSUcAj4kw', '{"ns":"tools:ff36fcb0-35a1-1fe8-4673-4d9d86783f52","parentId":"01a2c07f-30df-7468-a6dd-5aadb5c35a24","createdAt":1798525890784,"step":0,"source":"loop","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-30d8-7468-a6dd-54e48f3c950a"},"caller":{"taskId":"01a2c07f-30d8-7468-a6dd-54e48f3c950b","unit":"74:ac8642b8-4539-43ef-9c7c-6fc4182a34d9:0:billing:{\"task\":\"Settle the order\"}5:next04:tool","nth":0}}', '[["messages",9]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 13, '01a2c07f-30e5-7468-a6dd-63e1d1aaa8ef', '2FT_2Qg8LsrdoUSUcAj4kw', '{"ns":"tools:ff36fcb0-35a1-1fe8-4673-4d9d86783f52","parentId":"01a2c07f-30e0-7468-a6dd-5f952e9521d0","createdAt":1798525890789,"step":1,"source":"loop","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-30d8-7468-a6dd-54e48f3c950a"},"caller":{"taskId":"01a2c07f-30d8-7468-a6dd-54e48f3c950b","unit":"74:ac8642b8-4539-43ef-9c7c-6fc4182a34d9:0:billing:{\"task\":\"Settle the order\"}5:next04:tool","nth":0}}', '[["messages",12]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 17, '01a2c07f-30ed-7468-a6dd-67ca6d644004', '2FT_2Qg8LsrdoUSUcAj4kw', '{"ns":"tools:ff36fcb0-35a1-1fe8-4673-4d9d86783f52","parentId":"01a2c07f-30e5-7468-a6dd-63e1d1aaa8ef","createdAt":1798525890797,"step":2,"source":"loop","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"],"parents":{"":"01a2c07f-30d8-7468-a6dd-54e48f3c950a"},"caller":{"taskId":"01a2c07f-30d8-7468-a6dd-54e48f3c950b","unit":"74:ac8642b8-4539-43ef-9c7c-6fc4182a34d9:0:billing:{\"task\":\"Settle the order\"}5:next04:tool","nth":0}}', '[["messages",16]]');
INSERT INTO public.pawl_checkpoints VALUES (6, 20, '01a2c07f-30f3-7468-a6dd-6bb06b009cac', '2FT_2Qg8LsrdoUSUcAj4kw', '{"ns":"tools:ff36fcb0-35a1-1fe8-4673-4d9d86783f52","parentId":"01a2c07f-30ed-7468-a6dd-67ca6d644004","createdAt":1798525890803,"step":3,"source":"loop","runId":"01a2c07f-30d0-7468-a6dd-4a725464d118","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-30d8-7468-a6dd-54e48f3c950a"},"caller":{"taskId":"01a2c07f-30d8-7468-a6dd-54e48f3c950b","unit":"74:ac8642b8-4539-43ef-9c7c-6fc4182a34d9:0:billing:{\"task\":\"Settle the order\"}5:next04:tool","nth":0}}', '[["messages",19]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 1, '01a2c07f-3109-7468-a6dd-735eae2753db', '', '{"ns":"","createdAt":1798525890825,"step":-1,"source":"input","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","1fabd216-934b-4e37-9dfc-138adef25b2a"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 3, '01a2c07f-310a-7468-a6dd-77d8e360029f', '', '{"ns":"","parentId":"01a2c07f-3109-7468-a6dd-735eae2753db","createdAt":1798525890826,"step":0,"source":"loop","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 5, '01a2c07f-310d-7468-a6dd-7af31d157e9e', 'cj05o6LtQllKG7Y0Q90Z3v', '{"ns":"agent:a51fac21-5835-1671-450b-14c478155fc1","createdAt":1798525890829,"step":-1,"source":"input","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Settle the order","c3e0fa5c-fe0b-4db7-afdd-79b4e89c957d"]}]}]}],"writers":[],"parents":{"":"01a2c07f-310a-7468-a6dd-77d8e360029f"},"caller":{"taskId":"01a2c07f-310a-7468-a6dd-77d8e36002a0","unit":"23:beforeModel of \"settle\"","nth":0}}', '[["messages",4]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 7, '01a2c07f-310e-7468-a6dd-7df6647b2429', 'cj05o6LtQllKG7Y0Q90Z3v', '{"ns":"agent:a51fac21-5835-1671-450b-14c478155fc1","parentId":"01a2c07f-310d-7468-a6dd-7af31d157e9e","createdAt":1798525890830,"step":0,"source":"loop","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-310a-7468-a6dd-77d8e360029f"},"caller":{"taskId":"01a2c07f-310a-7468-a6dd-77d8e36002a0","unit":"23:beforeModel of \"settle\"","nth":0}}', '[["messages",6]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 10, '01a2c07f-3111-7468-a6dd-830fe6a10605', 'cj05o6LtQllKG7Y0Q90Z3v', '{"ns":"agent:a51fac21-5835-1671-450b-14c478155fc1","parentId":"01a2c07f-310e-7468-a6dd-7df6647b2429","createdAt":1798525890833,"step":1,"source":"loop","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-310a-7468-a6dd-77d8e360029f"},"caller":{"taskId":"01a2c07f-310a-7468-a6dd-77d8e36002a0","unit":"23:beforeModel of \"settle\"","nth":0}}', '[["messages",9]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 14, '01a2c07f-3119-7468-a6dd-85975d573f2e', 'cj05o6LtQllKG7Y0Q90Z3v', '{"ns":"agent:a51fac21-5835-1671-450b-14c478155fc1","parentId":"01a2c07f-3111-7468-a6dd-830fe6a10605","createdAt":1798525890841,"step":2,"source":"loop","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"],"parents":{"":"01a2c07f-310a-7468-a6dd-77d8e360029f"},"caller":{"taskId":"01a2c07f-310a-7468-a6dd-77d8e36002a0","unit":"23:beforeModel of \"settle\"","nth":0}}', '[["messages",13]]');
INSERT INTO public.pawl_checkpoints VALUES (7, 17, '01a2c07f-311c-7468-a6dd-88a8f78bab6d', 'cj05o6LtQllKG7Y0Q90Z3v', '{"ns":"agent:a51fac21-5835-1671-450b-14c478155fc1","parentId":"01a2c07f-3119-7468-a6dd-85975d573f2e","createdAt":1798525890844,"step":3,"source":"loop","runId":"01a2c07f-3105-7468-a6dd-6f9543973ba9","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-310a-7468-a6dd-77d8e360029f"},"caller":{"taskId":"01a2c07f-310a-7468-a6dd-77d8e36002a0","unit":"23:beforeModel of \"settle\"","nth":0}}', '[["messages",16]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 1, '01a2c07f-3131-7468-a6dd-93996e02e9f2', '', '{"ns":"","createdAt":1798525890865,"step":-1,"source":"input","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 3, '01a2c07f-3132-7468-a6dd-96d00dfca0dc', '', '{"ns":"","parentId":"01a2c07f-3131-7468-a6dd-93996e02e9f2","createdAt":1798525890866,"step":0,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"desk","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 5, '01a2c07f-3134-7468-a6dd-9a44ffd0690f', 'Qb8yK3sx6Y9GqtE-F8e9Zx', '{"ns":"desk:01a2c07f-3132-7468-a6dd-96d00dfca0dd","createdAt":1798525890868,"step":-1,"source":"input","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]}]}]}],"writers":[],"parents":{"":"01a2c07f-3132-7468-a6dd-96d00dfca0dc"},"caller":{"taskId":"01a2c07f-3132-7468-a6dd-96d00dfca0dd","unit":"","nth":0}}', '[["messages",4]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 6, '01a2c07f-3135-7468-a6dd-9c5b9a097bbc', 'Qb8yK3sx6Y9GqtE-F8e9Zx', '{"ns":"desk:01a2c07f-3132-7468-a6dd-96d00dfca0dd","parentId":"01a2c07f-3134-7468-a6dd-9a44ffd0690f","createdAt":1798525890869,"step":0,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-3132-7468-a6dd-96d00dfca0dc"},"caller":{"taskId":"01a2c07f-3132-7468-a6dd-96d00dfca0dd","unit":"","nth":0}}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 9, '01a2c07f-3138-7468-a6dd-a2eecd876cbe', 'Qb8yK3sx6Y9GqtE-F8e9Zx', '{"ns":"desk:01a2c07f-3132-7468-a6dd-96d00dfca0dd","parentId":"01a2c07f-3135-7468-a6dd-9c5b9a097bbc","createdAt":1798525890872,"step":1,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-3132-7468-a6dd-96d00dfca0dc"},"caller":{"taskId":"01a2c07f-3132-7468-a6dd-96d00dfca0dd","unit":"","nth":0}}', '[["messages",8]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 15, '01a2c07f-3144-7468-a6dd-a7451fea9bd3', '', '{"ns":"","parentId":"01a2c07f-3132-7468-a6dd-96d00dfca0dc","createdAt":1798525890884,"step":1,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"billing","trigger":"goto"}],"writers":["desk"]}', '[["messages",13],["activeAgent",14]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 17, '01a2c07f-3147-7468-a6dd-aa6b63e8aa23', 'Z-5SlBSD8qDqLswELZRHqb', '{"ns":"billing:01a2c07f-3144-7468-a6dd-a7451fea9bd4","createdAt":1798525890887,"step":-1,"source":"input","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]},{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]},{"$tool":["Transferred to billing.","e6bf52b5-22e0-490d-905d-e812b78c9c3c",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}]}],"writers":[],"parents":{"":"01a2c07f-3144-7468-a6dd-a7451fea9bd3"},"caller":{"taskId":"01a2c07f-3144-7468-a6dd-a7451fea9bd4","unit":"","nth":0}}', '[["messages",16]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 18, '01a2c07f-3148-7468-a6dd-acdaedd32fc9', 'Z-5SlBSD8qDqLswELZRHqb', '{"ns":"billing:01a2c07f-3144-7468-a6dd-a7451fea9bd4","parentId":"01a2c07f-3147-7468-a6dd-aa6b63e8aa23","createdAt":1798525890888,"step":0,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-3144-7468-a6dd-a7451fea9bd3"},"caller":{"taskId":"01a2c07f-3144-7468-a6dd-a7451fea9bd4","unit":"","nth":0}}', '[["messages",13]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 21, '01a2c07f-314b-7468-a6dd-b3fba8c5893d', 'Z-5SlBSD8qDqLswELZRHqb', '{"ns":"billing:01a2c07f-3144-7468-a6dd-a7451fea9bd4","parentId":"01a2c07f-3148-7468-a6dd-acdaedd32fc9","createdAt":1798525890891,"step":1,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-3144-7468-a6dd-a7451fea9bd3"},"caller":{"taskId":"01a2c07f-3144-7468-a6dd-a7451fea9bd4","unit":"","nth":0}}', '[["messages",20]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 25, '01a2c07f-3151-7468-a6dd-b602a0e5fbeb', 'Z-5SlBSD8qDqLswELZRHqb', '{"ns":"billing:01a2c07f-3144-7468-a6dd-a7451fea9bd4","parentId":"01a2c07f-314b-7468-a6dd-b3fba8c5893d","createdAt":1798525890897,"step":2,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"],"parents":{"":"01a2c07f-3144-7468-a6dd-a7451fea9bd3"},"caller":{"taskId":"01a2c07f-3144-7468-a6dd-a7451fea9bd4","unit":"","nth":0}}', '[["messages",24]]');
INSERT INTO public.pawl_checkpoints VALUES (8, 28, '01a2c07f-3155-7468-a6dd-b9d13061cab0', 'Z-5SlBSD8qDqLswELZRHqb', '{"ns":"billing:01a2c07f-3144-7468-a6dd-a7451fea9bd4","parentId":"01a2c07f-3151-7468-a6dd-b602a0e5fbeb","createdAt":1798525890901,"step":3,"source":"loop","runId":"01a2c07f-312d-7468-a6dd-8e8b97ac1d49","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-3144-7468-a6dd-a7451fea9bd3"},"caller":{"taskId":"01a2c07f-3144-7468-a6dd-a7451fea9bd4","unit":"","nth":0}}', '[["messages",27]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 1, '01a2c07f-316b-7468-a6dd-c396d98040d6', '', '{"ns":"","createdAt":1798525890924,"step":-1,"source":"input","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 3, '01a2c07f-316c-7468-a6dd-c604ede95346', '', '{"ns":"","parentId":"01a2c07f-316b-7468-a6dd-c396d98040d6","createdAt":1798525890924,"step":0,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"supervisor","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 5, '01a2c07f-316f-7468-a6dd-c9399271fcdc', 'maQYbaxwPGiSBlntQWIUOG', '{"ns":"supervisor:01a2c07f-316c-7468-a6dd-c604ede95347","createdAt":1798525890927,"step":-1,"source":"input","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]}]}]}],"writers":[],"parents":{"":"01a2c07f-316c-7468-a6dd-c604ede95346"},"caller":{"taskId":"01a2c07f-316c-7468-a6dd-c604ede95347","unit":"","nth":0}}', '[["messages",4]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 6, '01a2c07f-316f-7468-a6dd-cea779505a9e', 'maQYbaxwPGiSBlntQWIUOG', '{"ns":"supervisor:01a2c07f-316c-7468-a6dd-c604ede95347","parentId":"01a2c07f-316f-7468-a6dd-c9399271fcdc","createdAt":1798525890927,"step":0,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-316c-7468-a6dd-c604ede95346"},"caller":{"taskId":"01a2c07f-316c-7468-a6dd-c604ede95347","unit":"","nth":0}}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 9, '01a2c07f-3173-7468-a6dd-d2e4aee37ba6', 'maQYbaxwPGiSBlntQWIUOG', '{"ns":"supervisor:01a2c07f-316c-7468-a6dd-c604ede95347","parentId":"01a2c07f-316f-7468-a6dd-cea779505a9e","createdAt":1798525890931,"step":1,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-316c-7468-a6dd-c604ede95346"},"caller":{"taskId":"01a2c07f-316c-7468-a6dd-c604ede95347","unit":"","nth":0}}', '[["messages",8]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 14, '01a2c07f-317e-7468-a6dd-d4aebb86b71c', '', '{"ns":"","parentId":"01a2c07f-316c-7468-a6dd-c604ede95346","createdAt":1798525890942,"step":1,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"billing","trigger":"goto"}],"writers":["supervisor"]}', '[["messages",13]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 16, '01a2c07f-3183-7468-a6dd-d8af02e7e154', 'UbGQqqPZXyMchTdWzKx2M_', '{"ns":"billing:01a2c07f-317e-7468-a6dd-d4aebb86b71d","createdAt":1798525890947,"step":-1,"source":"input","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]},{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]},{"$tool":["Transferred to billing.","20e22db2-3488-42b4-b976-3b4c7979d8b5",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}]}],"writers":[],"parents":{"":"01a2c07f-317e-7468-a6dd-d4aebb86b71c"},"caller":{"taskId":"01a2c07f-317e-7468-a6dd-d4aebb86b71d","unit":"","nth":0}}', '[["messages",15]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 17, '01a2c07f-3184-7468-a6dd-df5a05090947', 'UbGQqqPZXyMchTdWzKx2M_', '{"ns":"billing:01a2c07f-317e-7468-a6dd-d4aebb86b71d","parentId":"01a2c07f-3183-7468-a6dd-d8af02e7e154","createdAt":1798525890948,"step":0,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-317e-7468-a6dd-d4aebb86b71c"},"caller":{"taskId":"01a2c07f-317e-7468-a6dd-d4aebb86b71d","unit":"","nth":0}}', '[["messages",13]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 20, '01a2c07f-3188-7468-a6dd-e21acaa70ec5', 'UbGQqqPZXyMchTdWzKx2M_', '{"ns":"billing:01a2c07f-317e-7468-a6dd-d4aebb86b71d","parentId":"01a2c07f-3184-7468-a6dd-df5a05090947","createdAt":1798525890952,"step":1,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-317e-7468-a6dd-d4aebb86b71c"},"caller":{"taskId":"01a2c07f-317e-7468-a6dd-d4aebb86b71d","unit":"","nth":0}}', '[["messages",19]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 24, '01a2c07f-318e-7468-a6dd-e5ea3992d63b', 'UbGQqqPZXyMchTdWzKx2M_', '{"ns":"billing:01a2c07f-317e-7468-a6dd-d4aebb86b71d","parentId":"01a2c07f-3188-7468-a6dd-e21acaa70ec5","createdAt":1798525890958,"step":2,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"],"parents":{"":"01a2c07f-317e-7468-a6dd-d4aebb86b71c"},"caller":{"taskId":"01a2c07f-317e-7468-a6dd-d4aebb86b71d","unit":"","nth":0}}', '[["messages",23]]');
INSERT INTO public.pawl_checkpoints VALUES (9, 27, '01a2c07f-3192-7468-a6dd-e94514ada959', 'UbGQqqPZXyMchTdWzKx2M_', '{"ns":"billing:01a2c07f-317e-7468-a6dd-d4aebb86b71d","parentId":"01a2c07f-318e-7468-a6dd-e5ea3992d63b","createdAt":1798525890962,"step":3,"source":"loop","runId":"01a2c07f-3167-7468-a6dd-bce6e0757ccf","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2c07f-317e-7468-a6dd-d4aebb86b71c"},"caller":{"taskId":"01a2c07f-317e-7468-a6dd-d4aebb86b71d","unit":"","nth":0}}', '[["messages",26]]');
INSERT INTO public.pawl_checkpoints VALUES (10, 1, '01a2c07f-31a5-7468-a6dd-f2c32a5f0625', '', '{"ns":"","createdAt":1798525890981,"step":-1,"source":"input","runId":"01a2c07f-31a1-7468-a6dd-ee52b7a3d6b8","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","2148965b-0977-454b-9799-ee75d28b084b"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (10, 3, '01a2c07f-31a5-7468-a6dd-f66687b68eb8', '', '{"ns":"","parentId":"01a2c07f-31a5-7468-a6dd-f2c32a5f0625","createdAt":1798525890981,"step":0,"source":"loop","runId":"01a2c07f-31a1-7468-a6dd-ee52b7a3d6b8","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (10, 6, '01a2c07f-31a9-7468-a6dd-fb2acc5c0eaf', '', '{"ns":"","parentId":"01a2c07f-31a5-7468-a6dd-f66687b68eb8","createdAt":1798525890985,"step":1,"source":"loop","runId":"01a2c07f-31a1-7468-a6dd-ee52b7a3d6b8","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (11, 1, '01a2c07f-31b8-7468-a6de-02d62d042fe3', '', '{"ns":"","createdAt":1798525891000,"step":-1,"source":"input","runId":"01a2c07f-31b5-7468-a6dd-feb2add7b0a6","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","6f0c5477-95e8-457a-88b1-cf1d193c3599"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (11, 3, '01a2c07f-31b8-7468-a6de-075d5f8eac6f', '', '{"ns":"","parentId":"01a2c07f-31b8-7468-a6de-02d62d042fe3","createdAt":1798525891000,"step":0,"source":"loop","runId":"01a2c07f-31b5-7468-a6dd-feb2add7b0a6","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (11, 6, '01a2c07f-31bc-7468-a6de-0a62ae8f12c5', '', '{"ns":"","parentId":"01a2c07f-31b8-7468-a6de-075d5f8eac6f","createdAt":1798525891004,"step":1,"source":"loop","runId":"01a2c07f-31b5-7468-a6dd-feb2add7b0a6","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (11, 10, '01a2c07f-31c3-7468-a6de-0ca55d214900', '', '{"ns":"","parentId":"01a2c07f-31bc-7468-a6de-0a62ae8f12c5","createdAt":1798525891011,"step":2,"source":"loop","runId":"01a2c07f-31b5-7468-a6dd-feb2add7b0a6","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"]}', '[["messages",9]]');
INSERT INTO public.pawl_checkpoints VALUES (11, 13, '01a2c07f-31c7-7468-a6de-13a2c78c74ea', '', '{"ns":"","parentId":"01a2c07f-31c3-7468-a6de-0ca55d214900","createdAt":1798525891015,"step":3,"source":"loop","runId":"01a2c07f-31b5-7468-a6dd-feb2add7b0a6","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",12]]');
INSERT INTO public.pawl_checkpoints VALUES (12, 1, '01a2c07f-3254-7468-a6de-1806f927baf9', '', '{"ns":"","createdAt":1798525891156,"step":-1,"source":"input","runId":"01a2c07f-3250-7468-a6de-149a902f9006","tasks":[{"node":"__start__","trigger":"input","args":[]}],"writers":[]}', '[["notes",0]]');
INSERT INTO public.pawl_checkpoints VALUES (12, 2, '01a2c07f-3255-7468-a6de-1c4d87e855b1', '', '{"ns":"","parentId":"01a2c07f-3254-7468-a6de-1806f927baf9","createdAt":1798525891157,"step":0,"source":"loop","runId":"01a2c07f-3250-7468-a6de-149a902f9006","tasks":[{"node":"form","trigger":"edge"}],"writers":["__start__"]}', '[["notes",0]]');
INSERT INTO public.pawl_checkpoints VALUES (14, 1, '01a2c07f-3276-7468-a6de-2ad11aedcd92', '', '{"ns":"","createdAt":1798525891190,"step":-1,"source":"input","runId":"01a2c07f-326c-7468-a6de-272f7806c637","tasks":[{"node":"__start__","trigger":"input","args":[]}],"writers":[]}', '[["notes",0]]');
INSERT INTO public.pawl_checkpoints VALUES (14, 2, '01a2c07f-3276-7468-a6de-2c26b93cdf05', '', '{"ns":"","parentId":"01a2c07f-3276-7468-a6de-2ad11aedcd92","createdAt":1798525891190,"step":0,"source":"loop","runId":"01a2c07f-326c-7468-a6de-272f7806c637","tasks":[{"node":"a","trigger":"edge"},{"node":"beforeB","trigger":"edge"}],"writers":["__start__"]}', '[["notes",0]]');
INSERT INTO public.pawl_checkpoints VALUES (14, 6, '01a2c07f-327a-7468-a6de-31c32d023109', '', '{"ns":"","parentId":"01a2c07f-3276-7468-a6de-2c26b93cdf05","createdAt":1798525891194,"step":1,"source":"loop","runId":"01a2c07f-326c-7468-a6de-272f7806c637","tasks":[{"node":"b","trigger":"edge"}],"arrivals":{"a+b:c":["a"]},"writers":["a","beforeB"]}', '[["notes",5]]');
INSERT INTO public.pawl_checkpoints VALUES (15, 1, '01a2c07f-3286-7468-a6de-388b170ad799', '', '{"ns":"","createdAt":1798525891206,"step":-1,"source":"input","runId":"01a2c07f-3283-7468-a6de-35129065a09b","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"sum","value":5}]}],"writers":[]}', '[["sum",0]]');
INSERT INTO public.pawl_checkpoints VALUES (15, 3, '01a2c07f-3286-7468-a6de-3e6e9fba5390', '', '{"ns":"","parentId":"01a2c07f-3286-7468-a6de-388b170ad799","createdAt":1798525891206,"step":0,"source":"loop","runId":"01a2c07f-3283-7468-a6de-35129065a09b","tasks":[{"node":"child","trigger":"edge"}],"writers":["__start__"]}', '[["sum",2]]');
INSERT INTO public.pawl_checkpoints VALUES (15, 5, '01a2c07f-3289-7468-a6de-41b0f1063f4b', 'MNKd7BKn1xG91Glbt_Lo_q', '{"ns":"child:01a2c07f-3286-7468-a6de-3e6e9fba5391","createdAt":1798525891209,"step":-1,"source":"input","runId":"01a2c07f-3283-7468-a6de-35129065a09b","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"sum","value":5}]}],"writers":[],"parents":{"":"01a2c07f-3286-7468-a6de-3e6e9fba5390"},"caller":{"taskId":"01a2c07f-3286-7468-a6de-3e6e9fba5391","unit":"","nth":0}}', '[["sum",4]]');
INSERT INTO public.pawl_checkpoints VALUES (15, 6, '01a2c07f-328a-7468-a6de-46d11c96b075', 'MNKd7BKn1xG91Glbt_Lo_q', '{"ns":"child:01a2c07f-3286-7468-a6de-3e6e9fba5391","parentId":"01a2c07f-3289-7468-a6de-41b0f1063f4b","createdAt":1798525891210,"step":0,"source":"loop","runId":"01a2c07f-3283-7468-a6de-35129065a09b","tasks":[{"node":"add","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-3286-7468-a6de-3e6e9fba5390"},"caller":{"taskId":"01a2c07f-3286-7468-a6de-3e6e9fba5391","unit":"","nth":0}}', '[["sum",2]]');
INSERT INTO public.pawl_checkpoints VALUES (15, 9, '01a2c07f-328c-7468-a6de-48483f11603e', 'MNKd7BKn1xG91Glbt_Lo_q', '{"ns":"child:01a2c07f-3286-7468-a6de-3e6e9fba5391","parentId":"01a2c07f-328a-7468-a6de-46d11c96b075","createdAt":1798525891213,"step":1,"source":"loop","runId":"01a2c07f-3283-7468-a6de-35129065a09b","tasks":[{"node":"ask","trigger":"edge"}],"writers":["add"],"parents":{"":"01a2c07f-3286-7468-a6de-3e6e9fba5390"},"caller":{"taskId":"01a2c07f-3286-7468-a6de-3e6e9fba5391","unit":"","nth":0}}', '[["sum",8]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 0, '01a2c07f-3299-7468-a6de-500491cbf61c', '', '{"ns":"","createdAt":1798525891225,"step":-1,"source":"input","runId":"01a2c07f-3296-7468-a6de-4dd7487bfa37","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"item","value":"one"}]}],"writers":[]}', '[]');
INSERT INTO public.pawl_checkpoints VALUES (16, 2, '01a2c07f-3299-7468-a6de-55f55d7a780e', '', '{"ns":"","parentId":"01a2c07f-3299-7468-a6de-500491cbf61c","createdAt":1798525891225,"step":0,"source":"loop","runId":"01a2c07f-3296-7468-a6de-4dd7487bfa37","tasks":[{"node":"keep","trigger":"edge"}],"writers":["__start__"]}', '[["item",1]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 4, '01a2c07f-32a3-7468-a6de-5b0d2f9e06ff', 'D8npgSYq3o0ZZ20e46HTRz', '{"ns":"keep","createdAt":1798525891235,"step":-1,"source":"input","runId":"01a2c07f-3296-7468-a6de-4dd7487bfa37","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"notes","value":["one"]}]}],"writers":[],"parents":{"":"01a2c07f-3299-7468-a6de-55f55d7a780e"},"caller":{"taskId":"01a2c07f-3299-7468-a6de-55f55d7a780f","unit":"","nth":0}}', '[["notes",3]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 6, '01a2c07f-32a3-7468-a6de-5eb8530f5857', 'D8npgSYq3o0ZZ20e46HTRz', '{"ns":"keep","parentId":"01a2c07f-32a3-7468-a6de-5b0d2f9e06ff","createdAt":1798525891235,"step":0,"source":"loop","runId":"01a2c07f-3296-7468-a6de-4dd7487bfa37","tasks":[{"node":"write","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-3299-7468-a6de-55f55d7a780e"},"caller":{"taskId":"01a2c07f-3299-7468-a6de-55f55d7a780f","unit":"","nth":0}}', '[["notes",5]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 8, '01a2c07f-32a7-7468-a6de-63a1b6110d4e', 'D8npgSYq3o0ZZ20e46HTRz', '{"ns":"keep","parentId":"01a2c07f-32a3-7468-a6de-5eb8530f5857","createdAt":1798525891239,"step":1,"source":"loop","runId":"01a2c07f-3296-7468-a6de-4dd7487bfa37","tasks":[],"writers":["write"],"parents":{"":"01a2c07f-3299-7468-a6de-55f55d7a780e"},"caller":{"taskId":"01a2c07f-3299-7468-a6de-55f55d7a780f","unit":"","nth":0}}', '[["notes",5]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 11, '01a2c07f-32ab-7468-a6de-64fc66547a7b', '', '{"ns":"","parentId":"01a2c07f-3299-7468-a6de-55f55d7a780e","createdAt":1798525891243,"step":1,"source":"loop","runId":"01a2c07f-3296-7468-a6de-4dd7487bfa37","tasks":[],"writers":["keep"]}', '[["item",1],["receipt",10]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 12, '01a2c07f-32b0-7468-a6de-6e754a088ba4', '', '{"ns":"","parentId":"01a2c07f-32ab-7468-a6de-64fc66547a7b","createdAt":1798525891248,"step":2,"source":"input","runId":"01a2c07f-32ae-7468-a6de-69a75802f983","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"item","value":"two"}]}],"writers":["keep"]}', '[["item",1],["receipt",10]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 14, '01a2c07f-32b0-7468-a6de-73173b9da611', '', '{"ns":"","parentId":"01a2c07f-32b0-7468-a6de-6e754a088ba4","createdAt":1798525891248,"step":3,"source":"loop","runId":"01a2c07f-32ae-7468-a6de-69a75802f983","tasks":[{"node":"keep","trigger":"edge"}],"writers":["__start__"]}', '[["item",13],["receipt",10]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 15, '01a2c07f-32b8-7468-a6de-7640049a3629', 'D8npgSYq3o0ZZ20e46HTRz', '{"ns":"keep","parentId":"01a2c07f-32a7-7468-a6de-63a1b6110d4e","createdAt":1798525891256,"step":2,"source":"input","runId":"01a2c07f-32ae-7468-a6de-69a75802f983","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"notes","value":["two"]}]}],"writers":["write"],"parents":{"":"01a2c07f-32b0-7468-a6de-73173b9da611"},"caller":{"taskId":"01a2c07f-32b0-7468-a6de-73173b9da612","unit":"","nth":0}}', '[["notes",5]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 17, '01a2c07f-32b8-7468-a6de-7b87fe032dd4', 'D8npgSYq3o0ZZ20e46HTRz', '{"ns":"keep","parentId":"01a2c07f-32b8-7468-a6de-7640049a3629","createdAt":1798525891256,"step":3,"source":"loop","runId":"01a2c07f-32ae-7468-a6de-69a75802f983","tasks":[{"node":"write","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-32b0-7468-a6de-73173b9da611"},"caller":{"taskId":"01a2c07f-32b0-7468-a6de-73173b9da612","unit":"","nth":0}}', '[["notes",16]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 19, '01a2c07f-32bc-7468-a6de-7d80929e9196', 'D8npgSYq3o0ZZ20e46HTRz', '{"ns":"keep","parentId":"01a2c07f-32b8-7468-a6de-7b87fe032dd4","createdAt":1798525891260,"step":4,"source":"loop","runId":"01a2c07f-32ae-7468-a6de-69a75802f983","tasks":[],"writers":["write"],"parents":{"":"01a2c07f-32b0-7468-a6de-73173b9da611"},"caller":{"taskId":"01a2c07f-32b0-7468-a6de-73173b9da612","unit":"","nth":0}}', '[["notes",16]]');
INSERT INTO public.pawl_checkpoints VALUES (16, 22, '01a2c07f-32c0-7468-a6de-82c3a67f2362', '', '{"ns":"","parentId":"01a2c07f-32b0-7468-a6de-73173b9da611","createdAt":1798525891264,"step":4,"source":"loop","runId":"01a2c07f-32ae-7468-a6de-69a75802f983","tasks":[],"writers":["keep"]}', '[["item",13],["receipt",21]]');
INSERT INTO public.pawl_checkpoints VALUES (18, 1, '01a2c07f-32c7-7468-a6de-8b86f710211b', '', '{"ns":"","createdAt":1798525891271,"step":-1,"source":"input","runId":"01a2c07f-32c5-7468-a6de-87d8361fd781","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Hello","9b202b2d-f6c5-4f99-82de-d27287b98594"]}]}]}],"writers":[]}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (18, 3, '01a2c07f-32c8-7468-a6de-8e27a25c0a3b', '', '{"ns":"","parentId":"01a2c07f-32c7-7468-a6de-8b86f710211b","createdAt":1798525891272,"step":0,"source":"loop","runId":"01a2c07f-32c5-7468-a6de-87d8361fd781","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"]}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (18, 6, '01a2c07f-32cc-7468-a6de-90d5b31ff802', '', '{"ns":"","parentId":"01a2c07f-32c8-7468-a6de-8e27a25c0a3b","createdAt":1798525891276,"step":1,"source":"loop","runId":"01a2c07f-32c5-7468-a6de-87d8361fd781","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (18, 10, '01a2c07f-32d3-7468-a6de-9748b8f9fa38', '', '{"ns":"","parentId":"01a2c07f-32cc-7468-a6de-90d5b31ff802","createdAt":1798525891283,"step":2,"source":"loop","runId":"01a2c07f-32c5-7468-a6de-87d8361fd781","tasks":[{"node":"agent","trigger":"edge"}],"writers":["tools"]}', '[["messages",9]]');
INSERT INTO public.pawl_checkpoints VALUES (18, 13, '01a2c07f-32d6-7468-a6de-992e41ed2b5b', '', '{"ns":"","parentId":"01a2c07f-32d3-7468-a6de-9748b8f9fa38","createdAt":1798525891286,"step":3,"source":"loop","runId":"01a2c07f-32c5-7468-a6de-87d8361fd781","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"]}', '[["messages",12]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 1, '01a2c07f-32ff-7468-a6de-a0529efe47ad', '', '{"ns":"","createdAt":1798525891327,"step":-1,"source":"input","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"__start__","trigger":"input","args":[]}],"writers":[]}', '[["notes",0]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 2, '01a2c07f-32ff-7468-a6de-a449cb74d681', '', '{"ns":"","parentId":"01a2c07f-32ff-7468-a6de-a0529efe47ad","createdAt":1798525891327,"step":0,"source":"loop","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"orders","trigger":"edge"}],"writers":["__start__"]}', '[["notes",0]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 3, '01a2c07f-330b-7468-a6de-a964f328125f', 'aV8xrrs8dLZ4vnqwSir8mX', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682","createdAt":1798525891339,"step":-1,"source":"input","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"item","value":"pen"}]}],"writers":[],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":0}}', '[]');
INSERT INTO public.pawl_checkpoints VALUES (19, 5, '01a2c07f-330b-7468-a6de-accbde140340', 'aV8xrrs8dLZ4vnqwSir8mX', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682","parentId":"01a2c07f-330b-7468-a6de-a964f328125f","createdAt":1798525891339,"step":0,"source":"loop","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"pay","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":0}}', '[["item",4]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 8, '01a2c07f-330f-7468-a6de-b3bbc762500c', 'aV8xrrs8dLZ4vnqwSir8mX', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682","parentId":"01a2c07f-330b-7468-a6de-accbde140340","createdAt":1798525891343,"step":1,"source":"loop","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"send","trigger":"edge"}],"writers":["pay"],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":0}}', '[["item",4],["receipt",7]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 10, '01a2c07f-3312-7468-a6de-b7e444c223b3', 'aV8xrrs8dLZ4vnqwSir8mX', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682","parentId":"01a2c07f-330f-7468-a6de-b3bbc762500c","createdAt":1798525891346,"step":2,"source":"loop","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[],"writers":["send"],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":0}}', '[["item",4],["receipt",7]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 11, '01a2c07f-3316-7468-a6de-b99f534e0a51', 'j5gvcaol_CkH0phRfpJ_Px', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682|1","createdAt":1798525891350,"step":-1,"source":"input","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"item","value":"ink"}]}],"writers":[],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":1}}', '[]');
INSERT INTO public.pawl_checkpoints VALUES (19, 13, '01a2c07f-3316-7468-a6de-bda06dff2bc0', 'j5gvcaol_CkH0phRfpJ_Px', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682|1","parentId":"01a2c07f-3316-7468-a6de-b99f534e0a51","createdAt":1798525891350,"step":0,"source":"loop","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"pay","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":1}}', '[["item",12]]');
INSERT INTO public.pawl_checkpoints VALUES (19, 16, '01a2c07f-3319-7468-a6de-c2c016c644ec', 'j5gvcaol_CkH0phRfpJ_Px', '{"ns":"orders:01a2c07f-32ff-7468-a6de-a449cb74d682|1","parentId":"01a2c07f-3316-7468-a6de-bda06dff2bc0","createdAt":1798525891353,"step":1,"source":"loop","runId":"01a2c07f-32fc-7468-a6de-9fb691050f08","tasks":[{"node":"send","trigger":"edge"}],"writers":["pay"],"parents":{"":"01a2c07f-32ff-7468-a6de-a449cb74d681"},"caller":{"taskId":"01a2c07f-32ff-7468-a6de-a449cb74d682","unit":"","nth":1}}', '[["item",12],["receipt",15]]');


--
-- Data for Name: pawl_formats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_formats VALUES ('threads', 1);
INSERT INTO public.pawl_formats VALUES ('store', 1);


--
-- Data for Name: pawl_graphs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_graphs VALUES ('On39bfZpBzWgWUixOW9WVU', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"tools","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"agent","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"agent","conditional":false},{"source":"tools","target":"agent","conditional":false},{"source":"agent","target":"tools","conditional":true},{"source":"agent","target":"agent","conditional":true},{"source":"agent","target":"__end__","conditional":true}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('MYlpc0nMiXaT_87pTM7Fkq', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"tools","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"agent","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"agent","conditional":false},{"source":"tools","target":"agent","conditional":false},{"source":"agent","target":"tools","conditional":true},{"source":"agent","target":"__end__","conditional":true}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('-l-ob1gvyBF0XYn24RfFHG', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"desk:__start__","parent":"desk","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"desk:tools","parent":"desk","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"desk:agent","parent":"desk","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"desk:__end__","parent":"desk","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"billing:__start__","parent":"billing","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"billing:tools","parent":"billing","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"billing:agent","parent":"billing","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"billing:__end__","parent":"billing","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"desk:__start__","conditional":true},{"source":"__start__","target":"billing:__start__","conditional":true},{"source":"desk:__start__","target":"desk:agent","conditional":false},{"source":"desk:tools","target":"desk:agent","conditional":false},{"source":"desk:agent","target":"desk:tools","conditional":true},{"source":"desk:agent","target":"desk:__end__","conditional":true},{"source":"desk:__end__","target":"billing:__start__","conditional":true},{"source":"desk:__end__","target":"__end__","conditional":true},{"source":"billing:__start__","target":"billing:agent","conditional":false},{"source":"billing:tools","target":"billing:agent","conditional":false},{"source":"billing:agent","target":"billing:tools","conditional":true},{"source":"billing:agent","target":"billing:__end__","conditional":true},{"source":"billing:__end__","target":"__end__","conditional":true}],"subgraphs":[{"id":"desk","name":"desk","metadata":{}},{"id":"billing","name":"billing","metadata":{}}]}');
INSERT INTO public.pawl_graphs VALUES ('YSbEtXu1SJCkioxI8bcZu7', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"supervisor:__start__","parent":"supervisor","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"supervisor:tools","parent":"supervisor","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"supervisor:agent","parent":"supervisor","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"supervisor:__end__","parent":"supervisor","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"billing:__start__","parent":"billing","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"billing:tools","parent":"billing","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"billing:agent","parent":"billing","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"billing:__end__","parent":"billing","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"supervisor:__start__","conditional":false},{"source":"supervisor:__start__","target":"supervisor:agent","conditional":false},{"source":"supervisor:tools","target":"supervisor:agent","conditional":false},{"source":"supervisor:agent","target":"supervisor:tools","conditional":true},{"source":"supervisor:agent","target":"supervisor:__end__","conditional":true},{"source":"supervisor:__end__","target":"billing:__start__","conditional":true},{"source":"supervisor:__end__","target":"__end__","conditional":true},{"source":"billing:__start__","target":"billing:agent","conditional":false},{"source":"billing:tools","target":"billing:agent","conditional":false},{"source":"billing:agent","target":"billing:tools","conditional":true},{"source":"billing:agent","target":"billing:__end__","conditional":true},{"source":"billing:__end__","target":"supervisor:__start__","conditional":false}],"subgraphs":[{"id":"supervisor","name":"supervisor","metadata":{}},{"id":"billing","name":"billing","metadata":{}}]}');
INSERT INTO public.pawl_graphs VALUES ('sjmeFU6TjBFv8sxT7YRxWj', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"form","metadata":{},"type":"runnable","data":{"name":"form"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"form","conditional":false},{"source":"form","target":"__end__","conditional":false}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('jvarCZD_q5LVnF7-xwJhJb', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"a","metadata":{},"type":"runnable","data":{"name":"a"}},{"id":"beforeB","metadata":{},"type":"runnable","data":{"name":"beforeB"}},{"id":"b","metadata":{},"type":"runnable","data":{"name":"b"}},{"id":"c","metadata":{},"type":"runnable","data":{"name":"c"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"a","conditional":false},{"source":"__start__","target":"beforeB","conditional":false},{"source":"a","target":"c","conditional":false},{"source":"beforeB","target":"b","conditional":false},{"source":"b","target":"c","conditional":false},{"source":"c","target":"__end__","conditional":false}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('NTFj8AEnN_7wzCdDBN-8Hr', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"child:__start__","parent":"child","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"child:add","parent":"child","metadata":{},"type":"runnable","data":{"name":"add"}},{"id":"child:ask","parent":"child","metadata":{},"type":"runnable","data":{"name":"ask"}},{"id":"child:__end__","parent":"child","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"child:__start__","conditional":false},{"source":"child:__start__","target":"child:add","conditional":false},{"source":"child:add","target":"child:ask","conditional":false},{"source":"child:ask","target":"child:__end__","conditional":false},{"source":"child:__end__","target":"__end__","conditional":false}],"subgraphs":[{"id":"child","name":"child","metadata":{}}]}');
INSERT INTO public.pawl_graphs VALUES ('2yR4XXyuGOn3BuHMyfC6Xk', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"keep","metadata":{},"type":"runnable","data":{"name":"keep"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"keep","conditional":false},{"source":"keep","target":"__end__","conditional":false}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('o5cCZCUTd4aabyau5CjKfy', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"orders","metadata":{},"type":"runnable","data":{"name":"orders"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"orders","conditional":false},{"source":"orders","target":"__end__","conditional":false}],"subgraphs":[]}');


--
-- Data for Name: pawl_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_log VALUES (1, 4, '01a2c07f-301d-7468-a6dc-f23cf48ea139', '{"kind":"memo","task":0,"slot":"5:model","memo":{"value":[{"writes":[{"key":"messages","value":[{"$ai":["clerk is done","6e5bfc39-8acd-4b3a-b776-f63f769797ac",{"response_metadata":{"model_provider":"scripted"},"name":"clerk"}]}]}],"goto":[],"parent":false}],"commands":[0]}}', '[]');
INSERT INTO public.pawl_log VALUES (1, 5, '01a2c07f-301d-7468-a6dc-f23cf48ea139', '{"kind":"memo","task":0,"slot":"21:afterModel of \"audit\"","memo":{"value":null}}', '[]');
INSERT INTO public.pawl_log VALUES (1, 6, '01a2c07f-301d-7468-a6dc-f23cf48ea139', '{"kind":"paused","task":0,"questions":[{"id":"bbb12a6b2137129dec085a39196b86c6","value":"Send the reply?","slot":"22:afterModel of \"review\"?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (2, 4, '01a2c07f-303f-7468-a6dc-fe34d5132763', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","6dfb2d27-408b-4992-867f-3bfb0743d582",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890626,3]}', '[]');
INSERT INTO public.pawl_log VALUES (2, 7, '01a2c07f-3046-7468-a6dd-00616b322488', '{"kind":"memo","task":0,"slot":"57:6dfb2d27-408b-4992-867f-3bfb0743d582:0:charge:{\"euros\":5}5:next05:next04:tool","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (2, 8, '01a2c07f-3046-7468-a6dd-00616b322488', '{"kind":"paused","task":0,"questions":[{"id":"9b1a7a81ea1f041e42bcf87f2a00eec9","value":"Keep the result?","slot":"57:6dfb2d27-408b-4992-867f-3bfb0743d582:0:charge:{\"euros\":5}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (3, 4, '01a2c07f-305b-7468-a6dd-0fe180ad2dfa', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","abaec335-c267-4a63-8acc-0f7bc44f52dc",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890654,1]}', '[]');
INSERT INTO public.pawl_log VALUES (3, 7, '01a2c07f-3060-7468-a6dd-12bdd04f3842', '{"kind":"memo","task":0,"slot":"57:abaec335-c267-4a63-8acc-0f7bc44f52dc:0:charge:{\"euros\":5}5:next05:next04:tool","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (3, 8, '01a2c07f-3060-7468-a6dd-12bdd04f3842', '{"kind":"paused","task":0,"questions":[{"id":"20a87ae8f6fa402f1e03524b8de06998","value":"Keep the result?","slot":"57:abaec335-c267-4a63-8acc-0f7bc44f52dc:0:charge:{\"euros\":5}5:next0?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (4, 4, '01a2c07f-3078-7468-a6dd-1e98f5124e23', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","d4674f38-6e3c-4f48-91c6-6755eb2d35ac",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"book","args":{},"id":"book-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890683,1]}', '[]');
INSERT INTO public.pawl_log VALUES (4, 7, '01a2c07f-307c-7468-a6dd-2088a407d531', '{"kind":"memo","task":0,"slot":"46:d4674f38-6e3c-4f48-91c6-6755eb2d35ac:0:book:{}13:7:reserve0:#0","memo":{"value":"reserve 12A"}}', '[]');
INSERT INTO public.pawl_log VALUES (4, 8, '01a2c07f-307c-7468-a6dd-2088a407d531', '{"kind":"paused","task":0,"questions":[{"id":"d6e1e6ec6a1ee307b20f332e9eb08dbd","value":"Book it?","slot":"46:d4674f38-6e3c-4f48-91c6-6755eb2d35ac:0:book:{}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (5, 4, '01a2c07f-308c-7468-a6dd-2da7b467f7ec', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","247acb49-295c-44b3-b708-74fde3110a43",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"billing","args":{"task":"Settle the order"},"id":"billing-call"}],"name":"desk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890703,1]}', '[]');
INSERT INTO public.pawl_log VALUES (5, 11, '01a2c07f-309c-7468-a6dd-382c76b4bce4', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","b8036ed2-df97-400b-a70e-7584eb7ea5cb",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890720,1]}', '[]');
INSERT INTO public.pawl_log VALUES (5, 14, '01a2c07f-30a1-7468-a6dd-3ff7ff8b9d06', '{"kind":"memo","task":0,"slot":"57:b8036ed2-df97-400b-a70e-7584eb7ea5cb:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (5, 15, '01a2c07f-30a1-7468-a6dd-3ff7ff8b9d06', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","48925347-6fc2-45fe-9db5-4a8799eee876",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525890724,6]}', '[]');
INSERT INTO public.pawl_log VALUES (5, 18, '01a2c07f-30aa-7468-a6dd-41bb03842378', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","2dd533d1-83ff-485a-9713-4ddf2e6be5cc",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890734,2]}', '[]');
INSERT INTO public.pawl_log VALUES (5, 21, '01a2c07f-30b0-7468-a6dd-4784f55f84da', '{"kind":"paused","task":0,"questions":[{"id":"90fdc8d3b9b15e867b8f9823d9982e59","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."},"slot":"58:2dd533d1-83ff-485a-9713-4ddf2e6be5cc:0:refund:{\"euros\":20}28:approval:refund:{\"euros\":20}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 15, '01a2c07f-3119-7468-a6dd-85975d573f2e', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","fc594837-2e93-41b8-9ef8-01930829d143",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890843,1]}', '[]');
INSERT INTO public.pawl_log VALUES (5, 22, '01a2c07f-3090-7468-a6dd-33da98e5f098', '{"kind":"paused","task":0,"questions":[{"id":"90fdc8d3b9b15e867b8f9823d9982e59","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."}}],"children":[{"ns":"tools:54e7e6c4-241e-9137-7ce8-c5dab5d0909f","checkpointId":"01a2c07f-30b0-7468-a6dd-4784f55f84da","logLength":1}]}', '[]');
INSERT INTO public.pawl_log VALUES (6, 4, '01a2c07f-30d4-7468-a6dd-50bac7e7cbae', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","ac8642b8-4539-43ef-9c7c-6fc4182a34d9",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"billing","args":{"task":"Settle the order"},"id":"billing-call"}],"name":"desk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890775,1]}', '[]');
INSERT INTO public.pawl_log VALUES (6, 11, '01a2c07f-30e0-7468-a6dd-5f952e9521d0', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","f3a9d93b-a16a-4d3c-b189-d1a81d0cce3c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890788,1]}', '[]');
INSERT INTO public.pawl_log VALUES (6, 14, '01a2c07f-30e5-7468-a6dd-63e1d1aaa8ef', '{"kind":"memo","task":0,"slot":"57:f3a9d93b-a16a-4d3c-b189-d1a81d0cce3c:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (6, 15, '01a2c07f-30e5-7468-a6dd-63e1d1aaa8ef', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","a3dd9832-f556-4410-b1b7-720bfe111b65",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525890793,3]}', '[]');
INSERT INTO public.pawl_log VALUES (6, 18, '01a2c07f-30ed-7468-a6dd-67ca6d644004', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","46904e75-b66c-406b-baaa-aa8ae017822a",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890801,1]}', '[]');
INSERT INTO public.pawl_log VALUES (6, 21, '01a2c07f-30f3-7468-a6dd-6bb06b009cac', '{"kind":"paused","task":0,"questions":[{"id":"f7de4dc0b71e1644e306305803cb5477","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."},"slot":"58:46904e75-b66c-406b-baaa-aa8ae017822a:0:refund:{\"euros\":20}28:approval:refund:{\"euros\":20}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (6, 22, '01a2c07f-30d8-7468-a6dd-54e48f3c950a', '{"kind":"paused","task":0,"questions":[{"id":"f7de4dc0b71e1644e306305803cb5477","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."}}],"children":[{"ns":"tools:ff36fcb0-35a1-1fe8-4673-4d9d86783f52","checkpointId":"01a2c07f-30f3-7468-a6dd-6bb06b009cac","logLength":1}]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 8, '01a2c07f-310e-7468-a6dd-7df6647b2429', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","48f20238-2134-44ea-a046-2b6a4eb692b3",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890832,1]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 11, '01a2c07f-3111-7468-a6dd-830fe6a10605', '{"kind":"memo","task":0,"slot":"57:48f20238-2134-44ea-a046-2b6a4eb692b3:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (7, 12, '01a2c07f-3111-7468-a6dd-830fe6a10605', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","76ff22d5-515d-49f3-a5f8-3146e3806ac8",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525890836,4]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 18, '01a2c07f-311c-7468-a6dd-88a8f78bab6d', '{"kind":"paused","task":0,"questions":[{"id":"1a490b3368d68d33609fe58207753d63","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."},"slot":"58:fc594837-2e93-41b8-9ef8-01930829d143:0:refund:{\"euros\":20}28:approval:refund:{\"euros\":20}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (7, 19, '01a2c07f-310a-7468-a6dd-77d8e360029f', '{"kind":"paused","task":0,"questions":[{"id":"1a490b3368d68d33609fe58207753d63","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."}}],"children":[{"ns":"agent:a51fac21-5835-1671-450b-14c478155fc1","checkpointId":"01a2c07f-311c-7468-a6dd-88a8f78bab6d","logLength":1}]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 7, '01a2c07f-3135-7468-a6dd-9c5b9a097bbc', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890871,0]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 10, '01a2c07f-3138-7468-a6dd-a2eecd876cbe', '{"kind":"memo","task":0,"slot":"61:b8aa2800-e558-42c2-8f07-7ca74610547d:0:transfer_to_billing:{}","memo":{"value":[{"writes":[{"key":"activeAgent","value":"billing"},{"key":"messages","value":[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]},{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]},{"$tool":["Transferred to billing.",null,{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"goto":[{"node":"billing","trigger":"goto"}],"parent":true}],"commands":[0]}}', '[]');
INSERT INTO public.pawl_log VALUES (8, 11, '01a2c07f-3138-7468-a6dd-a2eecd876cbe', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["Transferred to billing.","9bfd5cb9-618d-4150-9b9d-09c7242d7592",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"routes":[],"handoff":[{"writes":[{"key":"activeAgent","value":"billing"}],"goto":[{"node":"billing","trigger":"goto"}],"parent":true},{"writes":[{"key":"messages","value":[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]},{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]},{"$tool":["Transferred to billing.",null,{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"goto":[],"parent":true}]},"span":[1798525890874,6]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 12, '01a2c07f-3132-7468-a6dd-96d00dfca0dc', '{"kind":"done","task":0,"result":{"node":"desk","writes":[{"key":"activeAgent","value":"billing"},{"key":"messages","value":[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]},{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]},{"$tool":["Transferred to billing.","e6bf52b5-22e0-490d-905d-e812b78c9c3c",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"routes":[{"node":"billing","trigger":"goto"}],"handoff":{"$undefined":0}},"span":[1798525890868,16]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 19, '01a2c07f-3148-7468-a6dd-acdaedd32fc9', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","6797cb71-fac4-4938-8fe3-43f0a2925096",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890890,1]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 22, '01a2c07f-314b-7468-a6dd-b3fba8c5893d', '{"kind":"memo","task":0,"slot":"57:6797cb71-fac4-4938-8fe3-43f0a2925096:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (8, 23, '01a2c07f-314b-7468-a6dd-b3fba8c5893d', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","2d1cb7e1-333d-4025-a5d3-df186ea5e9e8",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525890894,3]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 26, '01a2c07f-3151-7468-a6dd-b602a0e5fbeb', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","0d2f9e18-64ed-49af-859f-d542382a1287",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890901,0]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 29, '01a2c07f-3155-7468-a6dd-b9d13061cab0', '{"kind":"paused","task":0,"questions":[{"id":"fad334c5428bcdcd4f6c010a6204548b","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."},"slot":"58:0d2f9e18-64ed-49af-859f-d542382a1287:0:refund:{\"euros\":20}28:approval:refund:{\"euros\":20}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (8, 30, '01a2c07f-3144-7468-a6dd-a7451fea9bd3', '{"kind":"paused","task":0,"questions":[{"id":"fad334c5428bcdcd4f6c010a6204548b","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."}}],"children":[{"ns":"billing:01a2c07f-3144-7468-a6dd-a7451fea9bd4","checkpointId":"01a2c07f-3155-7468-a6dd-b9d13061cab0","logLength":1}]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 7, '01a2c07f-316f-7468-a6dd-cea779505a9e', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890930,0]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 10, '01a2c07f-3173-7468-a6dd-d2e4aee37ba6', '{"kind":"memo","task":0,"slot":"61:c53a1e01-8b4f-4970-b571-0a00d064039c:0:transfer_to_billing:{}","memo":{"value":[{"writes":[{"key":"messages","value":[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]},{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]},{"$tool":["Transferred to billing.",null,{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"goto":[{"node":"billing","trigger":"goto"}],"parent":true}],"commands":[0]}}', '[]');
INSERT INTO public.pawl_log VALUES (9, 11, '01a2c07f-3173-7468-a6dd-d2e4aee37ba6', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["Transferred to billing.","feab5fa7-871a-4c10-954a-8cc93e8f12a6",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"routes":[],"handoff":[{"writes":[],"goto":[{"node":"billing","trigger":"goto"}],"parent":true},{"writes":[{"key":"messages","value":[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]},{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]},{"$tool":["Transferred to billing.",null,{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"goto":[],"parent":true}]},"span":[1798525890933,4]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 12, '01a2c07f-316c-7468-a6dd-c604ede95346', '{"kind":"done","task":0,"result":{"node":"supervisor","writes":[{"key":"messages","value":[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]},{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]},{"$tool":["Transferred to billing.","20e22db2-3488-42b4-b976-3b4c7979d8b5",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]}],"routes":[{"node":"billing","trigger":"goto"}],"handoff":{"$undefined":0}},"span":[1798525890926,16]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 18, '01a2c07f-3184-7468-a6dd-df5a05090947', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","f422f8cd-23f3-442c-906b-f9ca524e85e3",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890951,1]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 21, '01a2c07f-3188-7468-a6dd-e21acaa70ec5', '{"kind":"memo","task":0,"slot":"57:f422f8cd-23f3-442c-906b-f9ca524e85e3:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (9, 22, '01a2c07f-3188-7468-a6dd-e21acaa70ec5', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","b10bf36c-3ad9-4541-82b9-341e6eb21345",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525890955,3]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 25, '01a2c07f-318e-7468-a6dd-e5ea3992d63b', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","15b40aad-d6f4-4fc2-9b74-6b661e7d8aaf",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890961,1]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 28, '01a2c07f-3192-7468-a6dd-e94514ada959', '{"kind":"paused","task":0,"questions":[{"id":"a96e860bf336502c0870e5898262d1ff","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."},"slot":"58:15b40aad-d6f4-4fc2-9b74-6b661e7d8aaf:0:refund:{\"euros\":20}28:approval:refund:{\"euros\":20}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (9, 29, '01a2c07f-317e-7468-a6dd-d4aebb86b71c', '{"kind":"paused","task":0,"questions":[{"id":"a96e860bf336502c0870e5898262d1ff","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."}}],"children":[{"ns":"billing:01a2c07f-317e-7468-a6dd-d4aebb86b71d","checkpointId":"01a2c07f-3192-7468-a6dd-e94514ada959","logLength":1}]}', '[]');
INSERT INTO public.pawl_log VALUES (10, 4, '01a2c07f-31a5-7468-a6dd-f66687b68eb8', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","b9928f76-7d32-468d-95c0-fe67593b2611",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"},{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525890984,1]}', '[]');
INSERT INTO public.pawl_log VALUES (10, 7, '01a2c07f-31a9-7468-a6dd-fb2acc5c0eaf', '{"kind":"memo","task":0,"slot":"57:b9928f76-7d32-468d-95c0-fe67593b2611:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (10, 8, '01a2c07f-31a9-7468-a6dd-fb2acc5c0eaf', '{"kind":"paused","task":0,"questions":[{"id":"af2f543ac05720f0cabcc8e2d4e05139","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"refund tool"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? }."},"slot":"58:b9928f76-7d32-468d-95c0-fe67593b2611:1:refund:{\"euros\":20}28:approval:refund:{\"euros\":20}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (11, 4, '01a2c07f-31b8-7468-a6de-075d5f8eac6f', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","aef97e9f-c138-4cb4-b7c0-2c1637454db6",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525891003,1]}', '[]');
INSERT INTO public.pawl_log VALUES (11, 7, '01a2c07f-31bc-7468-a6de-0a62ae8f12c5', '{"kind":"memo","task":0,"slot":"57:aef97e9f-c138-4cb4-b7c0-2c1637454db6:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (11, 8, '01a2c07f-31bc-7468-a6de-0a62ae8f12c5', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","ff2d50b4-9bf0-451a-a1d2-e6a5caa69b28",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891007,3]}', '[]');
INSERT INTO public.pawl_log VALUES (11, 11, '01a2c07f-31c3-7468-a6de-0ca55d214900', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","a4c23af8-1ab2-4b3f-8df8-a80b64b88584",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":7},"id":"second-charge"},{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525891013,1]}', '[]');
INSERT INTO public.pawl_log VALUES (11, 14, '01a2c07f-31c7-7468-a6de-13a2c78c74ea', '{"kind":"memo","task":0,"slot":"39:screen:f98fb0f1e9131a28c8ec7b1c53ad355d","memo":{"value":[{"review":{"description":"Tool execution requires approval\n\nTool: refund\nArgs: {\"euros\":20}","allowedDecisions":["approve","edit","reject","respond"],"argsSchema":{"$undefined":0}}}]}}', '[]');
INSERT INTO public.pawl_log VALUES (11, 15, '01a2c07f-31c7-7468-a6de-13a2c78c74ea', '{"kind":"paused","task":0,"questions":[{"id":"18d90763b7610b6a979a2c989395f35d","value":{"actionRequests":[{"id":"refund-call","name":"refund","args":{"euros":20},"description":"Tool execution requires approval\n\nTool: refund\nArgs: {\"euros\":20}"}],"reviewConfigs":[{"actionName":"refund","allowedDecisions":["approve","edit","reject","respond"],"argsSchema":{"type":"object","properties":{"euros":{"type":"number"}},"required":["euros"]}}]},"response_schema":{"type":"object","properties":{"decisions":{"type":"array","items":[{"oneOf":[{"type":"object","properties":{"type":{"type":"string","const":"approve"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"edit"},"editedAction":{"type":"object","properties":{"name":{"type":"string","const":"refund"},"args":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}},"required":["name","args"]}},"required":["type","editedAction"]},{"type":"object","properties":{"type":{"type":"string","const":"reject"},"message":{"type":"string"}},"required":["type"]},{"type":"object","properties":{"type":{"type":"string","const":"respond"},"message":{"type":"string"}},"required":["type","message"]}]}],"additionalItems":false,"minItems":1,"maxItems":1}},"required":["decisions"],"description":"Send { decisions: [...] } with one decision for each action request: { type: \"approve\" } or { type: \"edit\", editedAction: { name, args } } or { type: \"reject\", message? } or { type: \"respond\", message }."},"slot":"39:review:f98fb0f1e9131a28c8ec7b1c53ad355d?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (12, 3, '01a2c07f-3255-7468-a6de-1c4d87e855b1', '{"kind":"paused","task":0,"questions":[{"id":"d0207157f2fbd702a738c8d78b80a535","value":"Name?","slot":"?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (12, 4, '01a2c07f-3255-7468-a6de-1c4d87e855b1', '{"kind":"resumed","runId":"01a2c07f-325d-7468-a6de-225e8ff267c9","answers":{"d0207157f2fbd702a738c8d78b80a535":"Ada"},"writes":[],"tasks":[]}', '[]');
INSERT INTO public.pawl_log VALUES (12, 5, '01a2c07f-3255-7468-a6de-1c4d87e855b1', '{"kind":"answer","task":0,"slot":"?0","value":"Ada"}', '[]');
INSERT INTO public.pawl_log VALUES (12, 6, '01a2c07f-3255-7468-a6de-1c4d87e855b1', '{"kind":"paused","task":0,"questions":[{"id":"ba186d5d08d6e2ec15f7eb90fc0a2313","value":"Town?","slot":"?1"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (14, 3, '01a2c07f-3276-7468-a6de-2c26b93cdf05', '{"kind":"done","task":0,"result":{"node":"a","writes":[{"key":"notes","value":["a"]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891193,0]}', '[]');
INSERT INTO public.pawl_log VALUES (14, 4, '01a2c07f-3276-7468-a6de-2c26b93cdf05', '{"kind":"done","task":1,"result":{"node":"beforeB","writes":[{"key":"notes","value":["beforeB"]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891193,1]}', '[]');
INSERT INTO public.pawl_log VALUES (14, 7, '01a2c07f-327a-7468-a6de-31c32d023109', '{"kind":"paused","task":0,"questions":[{"id":"b6056974d9b55015fd2d499954ae34f9","value":"Run b?","slot":"?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (15, 7, '01a2c07f-328a-7468-a6de-46d11c96b075', '{"kind":"done","task":0,"result":{"node":"add","writes":[{"key":"sum","value":1}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891212,0]}', '[]');
INSERT INTO public.pawl_log VALUES (15, 10, '01a2c07f-328c-7468-a6de-48483f11603e', '{"kind":"paused","task":0,"questions":[{"id":"7f2682ed4d20dbdde1cdc829ec9a9e58","value":"Keep the sum?","slot":"?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (15, 11, '01a2c07f-3286-7468-a6de-3e6e9fba5390', '{"kind":"paused","task":0,"questions":[{"id":"7f2682ed4d20dbdde1cdc829ec9a9e58","value":"Keep the sum?"}],"children":[{"ns":"child:01a2c07f-3286-7468-a6de-3e6e9fba5391","checkpointId":"01a2c07f-328c-7468-a6de-48483f11603e","logLength":1}]}', '[]');
INSERT INTO public.pawl_log VALUES (16, 7, '01a2c07f-32a3-7468-a6de-5eb8530f5857', '{"kind":"done","task":0,"result":{"node":"write","writes":[],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891238,0]}', '[]');
INSERT INTO public.pawl_log VALUES (16, 9, '01a2c07f-3299-7468-a6de-55f55d7a780e', '{"kind":"done","task":0,"result":{"node":"keep","writes":[{"key":"receipt","value":"one"}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891228,14]}', '[]');
INSERT INTO public.pawl_log VALUES (16, 18, '01a2c07f-32b8-7468-a6de-7b87fe032dd4', '{"kind":"done","task":0,"result":{"node":"write","writes":[],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891260,0]}', '[]');
INSERT INTO public.pawl_log VALUES (16, 20, '01a2c07f-32b0-7468-a6de-73173b9da611', '{"kind":"done","task":0,"result":{"node":"keep","writes":[{"key":"receipt","value":"one,two"}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891251,12]}', '[]');
INSERT INTO public.pawl_log VALUES (18, 4, '01a2c07f-32c8-7468-a6de-8e27a25c0a3b', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","93fcf67b-4b16-4a68-88d1-21d8f6f51d40",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525891276,0]}', '[]');
INSERT INTO public.pawl_log VALUES (18, 7, '01a2c07f-32cc-7468-a6de-90d5b31ff802', '{"kind":"memo","task":0,"slot":"57:93fcf67b-4b16-4a68-88d1-21d8f6f51d40:0:charge:{\"euros\":5}","memo":{"value":{"$tool":["charge 5",null,{"name":"charge","tool_call_id":"charge-call","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (18, 8, '01a2c07f-32cc-7468-a6de-90d5b31ff802', '{"kind":"done","task":0,"result":{"node":"tools","writes":[{"key":"messages","value":[{"$tool":["charge 5","399a8f14-40fd-4d09-aaac-154b081b8642",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891280,3]}', '[]');
INSERT INTO public.pawl_log VALUES (18, 11, '01a2c07f-32d3-7468-a6de-9748b8f9fa38', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","e9b78956-a686-48cf-a8ae-87e5a67459e0",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"ship","args":{},"id":"ship-call"}],"name":"clerk"}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798525891286,0]}', '[]');
INSERT INTO public.pawl_log VALUES (19, 6, '01a2c07f-330b-7468-a6de-accbde140340', '{"kind":"done","task":0,"result":{"node":"pay","writes":[{"key":"receipt","value":"pay pen"}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891342,0]}', '[]');
INSERT INTO public.pawl_log VALUES (19, 9, '01a2c07f-330f-7468-a6de-b3bbc762500c', '{"kind":"done","task":0,"result":{"node":"send","writes":[],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891346,0]}', '[]');
INSERT INTO public.pawl_log VALUES (19, 14, '01a2c07f-3316-7468-a6de-bda06dff2bc0', '{"kind":"done","task":0,"result":{"node":"pay","writes":[{"key":"receipt","value":"pay ink"}],"routes":[],"handoff":{"$undefined":0}},"span":[1798525891353,0]}', '[]');


--
-- Data for Name: pawl_store_items; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (1, 'bcmzEujYW+92PF/AljyYDQKf3FIbwAlCglR48ZMMx2k=', 'idempotency-keys ', 'idempotency-keys ', 1798525891293, 1798525891293, NULL, NULL, '"ship"', '[]', NULL, '"6de60db7e94833d8bfc231b63b91089d"', NULL);
INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (2, 'SL4eFFror67hU4YQYH/FwDG+o4WahG8P8Ym0Njmz3cc=', 'idempotency-keys ', 'idempotency-keys ', 1798525891356, 1798525891356, NULL, NULL, '"send"', '[]', NULL, '"0e63807a955e745dffc034021045c128"', NULL);
INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (3, 'rx6uXLkLGtR29XLU6ECLZhxzKlrrO28SCTSdcA2fBjQ=', 'memories ada ', 'memories ada ', 1798525891364, 1798525891364, NULL, NULL, '"travel"', NULL, '2 "two-topics"', '{"text":"Prefers the train"}', '{0,1}');
INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (4, 'n96VhxsInwSRiIE35z2KlP4Mf+bhbACoSure6RiDtXM=', 'memories ada ', 'memories ada ', 1798525891369, 1798525891369, NULL, NULL, '"food"', NULL, '2 "two-topics"', '{"text":"Likes pizza"}', '{1,0}');


--
-- Data for Name: pawl_threads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (1, 'hook', 1798525890596, 1798525890614, 7, 'fe88961f44f5d2a9.1.7', 'On39bfZpBzWgWUixOW9WVU', '01a2c07f-2f01-7468-a6dc-ea7e8d86f9cf', 0, NULL, 1798525902614, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (2, 'outerWrapper', 1798525890625, 1798525890645, 9, 'fe88961f44f5d2a9.2.9', 'On39bfZpBzWgWUixOW9WVU', '01a2c07f-303b-7468-a6dc-f7b4d6f245a7', 0, NULL, 1798525902645, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (3, 'innerWrapper', 1798525890653, 1798525890665, 9, 'fe88961f44f5d2a9.3.9', 'On39bfZpBzWgWUixOW9WVU', '01a2c07f-3057-7468-a6dd-07a22f83ed63', 0, NULL, 1798525902665, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (4, 'taskInTool', 1798525890682, 1798525890695, 9, 'fe88961f44f5d2a9.4.9', 'MYlpc0nMiXaT_87pTM7Fkq', '01a2c07f-3072-7468-a6dd-1691c7814166', 0, NULL, 1798525902695, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (5, 'agentAsTool', 1798525890702, 1798525890765, 23, 'fe88961f44f5d2a9.5.23', 'MYlpc0nMiXaT_87pTM7Fkq', '01a2c07f-3089-7468-a6dd-26ac761dd250', 0, NULL, 1798525902765, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (6, 'wrappedAgentAsTool', 1798525890775, 1798525890817, 23, 'fe88961f44f5d2a9.6.23', 'On39bfZpBzWgWUixOW9WVU', '01a2c07f-30d0-7468-a6dd-4a725464d118', 0, NULL, 1798525902817, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (7, 'agentInHook', 1798525890827, 1798525890858, 20, 'fe88961f44f5d2a9.7.20', 'On39bfZpBzWgWUixOW9WVU', '01a2c07f-3105-7468-a6dd-6f9543973ba9', 0, NULL, 1798525902858, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (8, 'swarm', 1798525890867, 1798525890916, 31, 'fe88961f44f5d2a9.8.31', '-l-ob1gvyBF0XYn24RfFHG', '01a2c07f-312d-7468-a6dd-8e8b97ac1d49', 0, NULL, 1798525902916, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (9, 'supervisor', 1798525890926, 1798525890975, 30, 'fe88961f44f5d2a9.9.30', 'YSbEtXu1SJCkioxI8bcZu7', '01a2c07f-3167-7468-a6dd-bce6e0757ccf', 0, NULL, 1798525902975, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (10, 'needsApproval', 1798525890983, 1798525890995, 9, 'fe88961f44f5d2a9.10.9', 'MYlpc0nMiXaT_87pTM7Fkq', '01a2c07f-31a1-7468-a6dd-ee52b7a3d6b8', 0, NULL, 1798525902995, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (11, 'humanInTheLoop', 1798525891002, 1798525891150, 16, 'fe88961f44f5d2a9.11.16', 'On39bfZpBzWgWUixOW9WVU', '01a2c07f-31b5-7468-a6dd-feb2add7b0a6', 0, NULL, 1798525903150, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (18, 'cutOffTool', 1798525891275, 1798525891288, 14, 'fe88961f44f5d2a9.18.14', 'MYlpc0nMiXaT_87pTM7Fkq', '01a2c07f-32c5-7468-a6de-87d8361fd781', 0, NULL, 1798525903288, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (12, 'twoInterrupts', 1798525891159, 1798525891178, 7, 'fe88961f44f5d2a9.13.7', 'sjmeFU6TjBFv8sxT7YRxWj', '01a2c07f-325d-7468-a6de-225e8ff267c9', 4, NULL, 1798525903178, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (14, 'join', 1798525891192, 1798525891201, 8, 'fe88961f44f5d2a9.14.8', 'jvarCZD_q5LVnF7-xwJhJb', '01a2c07f-326c-7468-a6de-272f7806c637', 0, NULL, 1798525903201, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (15, 'sum', 1798525891208, 1798525891220, 12, 'fe88961f44f5d2a9.15.12', 'NTFj8AEnN_7wzCdDBN-8Hr', '01a2c07f-3283-7468-a6de-35129065a09b', 0, NULL, 1798525903220, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (19, 'twoChildren', 1798525891329, 1798525891356, 17, 'fe88961f44f5d2a9.19.17', 'o5cCZCUTd4aabyau5CjKfy', '01a2c07f-32fc-7468-a6de-9fb691050f08', 0, NULL, 1798525903356, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (16, 'statefulChild', 1798525891227, 1798525891266, 23, 'fe88961f44f5d2a9.17.23', '2yR4XXyuGOn3BuHMyfC6Xk', '01a2c07f-32ae-7468-a6de-69a75802f983', 12, NULL, 1798525903266, NULL, NULL);


--
-- Data for Name: pawl_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_versions VALUES (1, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (1, 2, NULL, '[{"$human":["Hello","c00381f2-0c74-4544-9a6b-9e4131d65217"]}]');
INSERT INTO public.pawl_versions VALUES (2, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (2, 2, NULL, '[{"$human":["Hello","e3a766bb-8fd9-4f05-9f09-1d1e2f574120"]}]');
INSERT INTO public.pawl_versions VALUES (2, 5, 2, '["+",[{"$ai":["","6dfb2d27-408b-4992-867f-3bfb0743d582",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (3, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (3, 2, NULL, '[{"$human":["Hello","49f565db-cfa9-4279-b8d6-c4797785b90b"]}]');
INSERT INTO public.pawl_versions VALUES (3, 5, 2, '["+",[{"$ai":["","abaec335-c267-4a63-8acc-0f7bc44f52dc",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (4, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (4, 2, NULL, '[{"$human":["Hello","1a3b78da-d901-4c04-9bd9-b7780ce8e545"]}]');
INSERT INTO public.pawl_versions VALUES (4, 5, 2, '["+",[{"$ai":["","d4674f38-6e3c-4f48-91c6-6755eb2d35ac",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"book","args":{},"id":"book-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (5, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (5, 2, NULL, '[{"$human":["Hello","76b1bd85-8326-4977-a01b-cc8f7170c8c7"]}]');
INSERT INTO public.pawl_versions VALUES (5, 5, 2, '["+",[{"$ai":["","247acb49-295c-44b3-b708-74fde3110a43",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"billing","args":{"task":"Settle the order"},"id":"billing-call"}],"name":"desk"}]}]]');
INSERT INTO public.pawl_versions VALUES (5, 7, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (5, 9, NULL, '[{"$human":["Settle the order","312de835-863d-4510-b75e-21ec0d92ab45"]}]');
INSERT INTO public.pawl_versions VALUES (5, 12, 9, '["+",[{"$ai":["","b8036ed2-df97-400b-a70e-7584eb7ea5cb",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (5, 16, 12, '["+",[{"$tool":["charge 5","48925347-6fc2-45fe-9db5-4a8799eee876",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (5, 19, 16, '["+",[{"$ai":["","2dd533d1-83ff-485a-9713-4ddf2e6be5cc",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (6, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (6, 2, NULL, '[{"$human":["Hello","eefb8dc9-bdcc-4583-be75-d5246278a254"]}]');
INSERT INTO public.pawl_versions VALUES (6, 5, 2, '["+",[{"$ai":["","ac8642b8-4539-43ef-9c7c-6fc4182a34d9",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"billing","args":{"task":"Settle the order"},"id":"billing-call"}],"name":"desk"}]}]]');
INSERT INTO public.pawl_versions VALUES (6, 7, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (6, 9, NULL, '[{"$human":["Settle the order","71726a98-5d43-4f70-83b4-b7300f874c4a"]}]');
INSERT INTO public.pawl_versions VALUES (6, 12, 9, '["+",[{"$ai":["","f3a9d93b-a16a-4d3c-b189-d1a81d0cce3c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (6, 16, 12, '["+",[{"$tool":["charge 5","a3dd9832-f556-4410-b1b7-720bfe111b65",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (6, 19, 16, '["+",[{"$ai":["","46904e75-b66c-406b-baaa-aa8ae017822a",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (7, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (7, 2, NULL, '[{"$human":["Hello","1fabd216-934b-4e37-9dfc-138adef25b2a"]}]');
INSERT INTO public.pawl_versions VALUES (7, 4, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (7, 6, NULL, '[{"$human":["Settle the order","c3e0fa5c-fe0b-4db7-afdd-79b4e89c957d"]}]');
INSERT INTO public.pawl_versions VALUES (7, 9, 6, '["+",[{"$ai":["","48f20238-2134-44ea-a046-2b6a4eb692b3",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (7, 13, 9, '["+",[{"$tool":["charge 5","76ff22d5-515d-49f3-a5f8-3146e3806ac8",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (7, 16, 13, '["+",[{"$ai":["","fc594837-2e93-41b8-9ef8-01930829d143",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (8, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (8, 2, NULL, '[{"$human":["Hello","4292fcb1-be68-43b0-9800-49356feee8bd"]}]');
INSERT INTO public.pawl_versions VALUES (8, 4, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (8, 8, 2, '["+",[{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]}]]');
INSERT INTO public.pawl_versions VALUES (8, 13, 2, '["+",[{"$ai":["","b8aa2800-e558-42c2-8f07-7ca74610547d",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"desk"}]},{"$tool":["Transferred to billing.","e6bf52b5-22e0-490d-905d-e812b78c9c3c",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]]');
INSERT INTO public.pawl_versions VALUES (8, 14, NULL, '"billing"');
INSERT INTO public.pawl_versions VALUES (8, 16, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (8, 20, 13, '["+",[{"$ai":["","6797cb71-fac4-4938-8fe3-43f0a2925096",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (8, 24, 20, '["+",[{"$tool":["charge 5","2d1cb7e1-333d-4025-a5d3-df186ea5e9e8",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (8, 27, 24, '["+",[{"$ai":["","0d2f9e18-64ed-49af-859f-d542382a1287",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (9, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (9, 2, NULL, '[{"$human":["Hello","53e84098-0d04-4c4c-a650-5692ab0f60bf"]}]');
INSERT INTO public.pawl_versions VALUES (9, 4, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (9, 8, 2, '["+",[{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]}]]');
INSERT INTO public.pawl_versions VALUES (9, 13, 2, '["+",[{"$ai":["","c53a1e01-8b4f-4970-b571-0a00d064039c",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"transfer_to_billing","args":{},"id":"transfer_to_billing-call"}],"name":"supervisor"}]},{"$tool":["Transferred to billing.","20e22db2-3488-42b4-b976-3b4c7979d8b5",{"name":"transfer_to_billing","tool_call_id":"transfer_to_billing-call"}]}]]');
INSERT INTO public.pawl_versions VALUES (9, 15, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (9, 19, 13, '["+",[{"$ai":["","f422f8cd-23f3-442c-906b-f9ca524e85e3",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (9, 23, 19, '["+",[{"$tool":["charge 5","b10bf36c-3ad9-4541-82b9-341e6eb21345",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (9, 26, 23, '["+",[{"$ai":["","15b40aad-d6f4-4fc2-9b74-6b661e7d8aaf",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"billing"}]}]]');
INSERT INTO public.pawl_versions VALUES (10, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (10, 2, NULL, '[{"$human":["Hello","2148965b-0977-454b-9799-ee75d28b084b"]}]');
INSERT INTO public.pawl_versions VALUES (10, 5, 2, '["+",[{"$ai":["","b9928f76-7d32-468d-95c0-fe67593b2611",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"},{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (11, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (11, 2, NULL, '[{"$human":["Hello","6f0c5477-95e8-457a-88b1-cf1d193c3599"]}]');
INSERT INTO public.pawl_versions VALUES (11, 5, 2, '["+",[{"$ai":["","aef97e9f-c138-4cb4-b7c0-2c1637454db6",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (11, 9, 5, '["+",[{"$tool":["charge 5","ff2d50b4-9bf0-451a-a1d2-e6a5caa69b28",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (11, 12, 9, '["+",[{"$ai":["","a4c23af8-1ab2-4b3f-8df8-a80b64b88584",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":7},"id":"second-charge"},{"type":"tool_call","name":"refund","args":{"euros":20},"id":"refund-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (12, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (14, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (14, 5, NULL, '["a","beforeB"]');
INSERT INTO public.pawl_versions VALUES (15, 0, NULL, '0');
INSERT INTO public.pawl_versions VALUES (15, 2, NULL, '5');
INSERT INTO public.pawl_versions VALUES (15, 4, NULL, '0');
INSERT INTO public.pawl_versions VALUES (15, 8, NULL, '6');
INSERT INTO public.pawl_versions VALUES (16, 1, NULL, '"one"');
INSERT INTO public.pawl_versions VALUES (16, 3, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (16, 5, NULL, '["one"]');
INSERT INTO public.pawl_versions VALUES (16, 10, NULL, '"one"');
INSERT INTO public.pawl_versions VALUES (16, 13, NULL, '"two"');
INSERT INTO public.pawl_versions VALUES (16, 16, 5, '["+",["two"]]');
INSERT INTO public.pawl_versions VALUES (16, 21, NULL, '"one,two"');
INSERT INTO public.pawl_versions VALUES (18, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (18, 2, NULL, '[{"$human":["Hello","9b202b2d-f6c5-4f99-82de-d27287b98594"]}]');
INSERT INTO public.pawl_versions VALUES (18, 5, 2, '["+",[{"$ai":["","93fcf67b-4b16-4a68-88d1-21d8f6f51d40",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"charge","args":{"euros":5},"id":"charge-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (18, 9, 5, '["+",[{"$tool":["charge 5","399a8f14-40fd-4d09-aaac-154b081b8642",{"name":"charge","tool_call_id":"charge-call","status":"success"}]}]]');
INSERT INTO public.pawl_versions VALUES (18, 12, 9, '["+",[{"$ai":["","e9b78956-a686-48cf-a8ae-87e5a67459e0",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"ship","args":{},"id":"ship-call"}],"name":"clerk"}]}]]');
INSERT INTO public.pawl_versions VALUES (19, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (19, 4, NULL, '"pen"');
INSERT INTO public.pawl_versions VALUES (19, 7, NULL, '"pay pen"');
INSERT INTO public.pawl_versions VALUES (19, 12, NULL, '"ink"');
INSERT INTO public.pawl_versions VALUES (19, 15, NULL, '"pay ink"');


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_store_items_seq_seq', 4, true);


--
-- Name: pawl_threads_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_threads_key_seq', 19, true);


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


